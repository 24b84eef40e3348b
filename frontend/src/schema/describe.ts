import { t } from "i18next";
import { joinFacts } from "../locales/format";
import { asText, stringify } from "./json";
import type { Shape } from "./shape";

const rules = [
  "minimum",
  "exclusiveMinimum",
  "maximum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "minItems",
  "maxItems",
  "pattern",
] as const;

/** Schema generators state these bounds for any integer. */
const impliedBound = /^-?9007199254740991$/;

/** A field's type, whether it is required, and its default, as one line. */
export function summary(shape: Shape, required: boolean): string {
  const type = t(`schema.kind.${shape.kind}`);
  const preset = shape.keywords.get("default") ?? null;
  return joinFacts(
    shape.nullable ? t("schema.orNull", { type }) : type,
    asText(shape.keywords.get("format")),
    required && t("schema.required"),
    preset !== null && t("schema.default", { value: stringify(preset) }),
    shape.keywords.get("deprecated") === true && t("schema.deprecated"),
  );
}

export function constraints(shape: Shape): string {
  return joinFacts(
    ...rules.map((rule) => {
      const limit = shape.keywords.get(rule);
      if (limit === undefined) return false;
      const value = asText(limit) || stringify(limit);
      return !impliedBound.test(value) && t(`schema.rule.${rule}`, { value });
    }),
  );
}

export function description(shape: Shape): string {
  return asText(shape.keywords.get("description"));
}

/** A field's title, unless it only respells its name or its definition's, as generated ones do. */
export function titleOf(shape: Shape, name: string): string {
  const letters = (text: string) => text.replace(/[\s_-]/g, "").toLowerCase();
  const title = asText(shape.keywords.get("title"));
  const known = [name, asText(shape.keywords.get("$ref")).split("/").pop() ?? ""];
  return known.some((other) => letters(other) === letters(title)) ? "" : title;
}

/** Names a variant by its title, its tag, its definition, its required fields or its type. */
export function variantName(shape: Shape): string {
  const title = asText(shape.keywords.get("title"));
  if (title) return title;
  const properties = shape.kind === "object" ? [...shape.properties] : [];
  for (const [, property] of properties) {
    const tag = property();
    if (tag.kind === "choice" && tag.options.length === 1) {
      const name = asText(tag.options[0]?.value);
      if (name) return name;
    }
  }
  const required = shape.kind === "object" ? [...shape.required] : [];
  const fields = required.length ? required : properties.map(([name]) => name);
  return (
    asText(shape.keywords.get("$ref")).split("/").slice(1).pop() ||
    fields.slice(0, 2).join(", ") ||
    t(`schema.kind.${shape.kind}`)
  );
}
