import type { Problem } from "../../api/fault";
import type { Json } from "../json";
import type { Shape } from "../shape";

export interface FieldProps<S extends Shape = Shape> {
  shape: S;
  /** Undefined means that the field is not sent. */
  value: Json | undefined;
  onChange: (value: Json | undefined) => void;
  /** The field's JSON Pointer within the arguments. */
  path: string;
  /** The accessible name, such as `lines[0].sku`. It is empty at the root. */
  label: string;
  required: boolean;
  /** Set for an object whose members get their defaults if they are left out, so that they cannot be. */
  sendsDefaults?: boolean;
  /** The problems of the whole form. */
  problems: Problem[];
  /** The id of the element that shows this field's problem, while it has one. */
  errorID?: string;
}

/** The attributes that name a control and tie it to its problem. */
export function controlAttributes({ label, required, errorID }: FieldProps) {
  return { "aria-label": label, "aria-required": required, "aria-invalid": !!errorID, "aria-describedby": errorID };
}
