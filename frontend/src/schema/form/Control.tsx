import type { ReactNode } from "react";
import { canShow, type Shape } from "../shape";
import { ListControl } from "./ListControl";
import { ObjectControl } from "./ObjectControl";
import type { FieldProps } from "./props";
import { BooleanControl, ChoiceControl, JsonControl, NumberControl, StringControl } from "./scalars";
import { UnionControl } from "./UnionControl";

/** Whether the schema says nothing of an object's members. */
function isOpenObject(shape: Shape): boolean {
  return shape.kind === "object" && shape.properties.size === 0 && shape.extra?.().kind === "any";
}

/** The control for a shape. A value that it could not show as it is gets a JSON field instead. */
export function Control(props: FieldProps): ReactNode {
  const { shape, value, path } = props;
  if (shape.kind === "union") return <UnionControl {...props} shape={shape} />;
  if (value !== undefined && !canShow(shape, value)) return <JsonControl {...props} />;
  if (path && isOpenObject(shape)) return <JsonControl {...props} />;
  switch (shape.kind) {
    case "string":
      return <StringControl {...props} />;
    case "integer":
    case "number":
      return <NumberControl {...props} />;
    case "boolean":
      return <BooleanControl {...props} />;
    case "choice":
      return <ChoiceControl {...props} shape={shape} />;
    case "object":
      return <ObjectControl {...props} shape={shape} />;
    case "list":
      return <ListControl {...props} shape={shape} />;
    case "any":
      return <JsonControl {...props} />;
    case "never":
      return null;
  }
}
