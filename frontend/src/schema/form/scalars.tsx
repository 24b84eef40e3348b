import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { joinFacts } from "../../locales/format";
import { Input, Select, TextArea } from "../../ui/Input";
import { Segments } from "../../ui/Segments";
import { formatPattern } from "../formats";
import { asText, Digits, equal, Source, stringify } from "../json";
import type { ShapeOf } from "../shape";
import { controlAttributes, type FieldProps } from "./props";

/** What a blank field sends. */
function useBlankText({ value }: FieldProps): string {
  const { t } = useTranslation();
  if (value === undefined) return t("form.notSent");
  if (value === null) return "null";
  return value === "" ? t("form.emptyText") : "";
}

export function StringControl(props: FieldProps): ReactNode {
  return (
    <TextArea
      {...controlAttributes(props)}
      placeholder={joinFacts(useBlankText(props), formatPattern(props.shape))}
      value={asText(props.value)}
      onText={(text) => props.onChange(text || props.required ? text : undefined)}
    />
  );
}

export function NumberControl(props: FieldProps): ReactNode {
  return (
    <Input
      {...controlAttributes(props)}
      inputMode="decimal"
      placeholder={useBlankText(props)}
      value={props.value instanceof Digits ? props.value.text : ""}
      onText={(text) => props.onChange(text.trim() ? new Digits(text.trim()) : undefined)}
    />
  );
}

export function BooleanControl({ label, value, required, onChange }: FieldProps): ReactNode {
  const { t } = useTranslation();
  const options = ["true", "false"].map((text) => ({ value: text, label: text }));
  return (
    <Segments
      label={label}
      value={String(value)}
      options={required ? options : [{ value: "undefined", label: t("form.notSent") }, ...options]}
      onChange={(text) => onChange(text === "undefined" ? undefined : text === "true")}
    />
  );
}

export function ChoiceControl(props: FieldProps<ShapeOf<"choice">>): ReactNode {
  const { t } = useTranslation();
  const { options } = props.shape;
  const chosen = options.findIndex((option) => equal(option.value, props.value));
  const blank = useBlankText(props);
  return (
    <Select
      {...controlAttributes(props)}
      className={chosen < 0 ? "text-dim" : "mono"}
      value={chosen}
      onChange={(event) => props.onChange(options[Number(event.target.value)]?.value)}
    >
      {(chosen < 0 || !props.required) && (
        <option value={-1}>
          {props.value === null && chosen < 0 ? blank : t(props.required ? "form.choose" : "form.notSent")}
        </option>
      )}
      {options.map((option, index) => (
        <option key={index} value={index}>
          {option.label}
        </option>
      ))}
    </Select>
  );
}

/** Takes any value, as JSON. */
export function JsonControl(props: FieldProps): ReactNode {
  const { t } = useTranslation();
  return (
    <TextArea
      {...controlAttributes(props)}
      placeholder={t(props.required ? "form.json" : "form.jsonNotSent")}
      value={props.value === undefined ? "" : stringify(props.value, "  ")}
      onText={(text) => props.onChange(text ? new Source(text) : undefined)}
    />
  );
}
