import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Problem } from "../../api/fault";
import { FieldError } from "../../ui/Input";
import { type Json, parse, Source } from "../json";
import { canShow, type Shape } from "../shape";
import { describeSyntax, emptyValue } from "../values";
import { Control } from "./Control";
import { JsonControl } from "./scalars";

interface SchemaFormProps {
  shape: Shape;
  value: Json;
  onChange: (value: Json) => void;
  problems: Problem[];
  /** A field with a default is always sent, as in the answer to a server's form. */
  sendsDefaults?: boolean;
}

/** The arguments before the user has touched them. */
export function initialArguments(shape: Shape): Json {
  const value = emptyValue(shape);
  return value instanceof Map ? value : new Map();
}

/** Draws any schema. `value` may be the text of the JSON view, which is kept as typed until a field changes. */
export function SchemaForm({ shape, value, onChange, problems, sendsDefaults }: SchemaFormProps): ReactNode {
  const { t } = useTranslation();
  const parsed = value instanceof Source ? parse(value.text) : { value };
  const root = {
    shape,
    problems,
    sendsDefaults,
    path: "",
    label: "",
    required: true,
    onChange: (next: Json | undefined) => onChange(next === undefined ? new Map() : next),
  };
  if (parsed.fault || !canShow(shape, parsed.value)) {
    return (
      <div>
        <JsonControl {...root} label={t("tools.argumentsJSON")} value={value} />
        <FieldError message={parsed.fault && describeSyntax(parsed.fault)} />
      </div>
    );
  }
  return <Control {...root} value={parsed.value} />;
}
