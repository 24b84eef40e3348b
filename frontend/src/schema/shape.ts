import { allOf, flatten } from "./flatten";
import { asList, asObject, asText, Digits, type Json, type JsonObject, parse, stringify } from "./json";

export interface Option {
  value: Json;
  label: string;
}

/** A child is worked out when it is first needed, so a recursive schema opens on demand. */
export type LazyShape = () => Shape;

type Kind =
  | { kind: "string" | "integer" | "number" | "boolean" | "any" | "never" }
  | { kind: "choice"; options: Option[] }
  | { kind: "object"; properties: Map<string, LazyShape>; required: Set<string>; extra?: LazyShape }
  | { kind: "list"; slots: LazyShape[]; item?: LazyShape }
  | { kind: "union"; variants: LazyShape[] };

/** How to draw a schema. Validation is the backend's work. */
export type Shape = Kind & { keywords: JsonObject; nullable: boolean };
export type ShapeOf<K extends Shape["kind"]> = Extract<Shape, { kind: K }>;

/** Unions within unions beyond this depth, as in one that contains itself, are entered as JSON. */
const unionDepthLimit = 4;

const drawnKeywords = ["type", "properties", "items", "prefixItems", "enum", "const", "oneOf", "anyOf"];

function lazy(schema: Json, root: Json, depth = 0): LazyShape {
  let shape: Shape | undefined;
  return () => {
    shape ??= shapeOf(schema, root, depth);
    return shape;
  };
}

function without(keywords: JsonObject, ...names: string[]): JsonObject {
  return new Map([...keywords].filter(([name]) => !names.includes(name)));
}

function optionsOf(keywords: JsonObject): Option[] {
  const constant = keywords.get("const");
  const values = constant === undefined ? asList(keywords.get("enum")) : [constant];
  const titles = constant === undefined ? asList(keywords.get("enumNames")) : [keywords.get("title")];
  const allText = values.every((value) => value === null || (typeof value === "string" && value !== "null"));
  return values.map((value, index) => ({
    value,
    label: asText(titles[index]) || (allText && asText(value)) || stringify(value),
  }));
}

function objectKind(keywords: JsonObject, root: Json): Kind {
  const properties = new Map([...asObject(keywords.get("properties"))].map(([name, s]) => [name, lazy(s, root)]));
  // Fields that only a condition declares are offered too; whether they are needed is for validation to say.
  const conditional = [
    keywords.get("then"),
    keywords.get("else"),
    ...asObject(keywords.get("dependentSchemas")).values(),
  ];
  for (const branch of conditional) {
    const declared = asObject(asObject(flatten(branch ?? true, root)).get("properties"));
    for (const [name, schema] of declared) if (!properties.has(name)) properties.set(name, lazy(schema, root));
  }
  const required = new Set(asList(keywords.get("required")).map(asText));
  const additional = keywords.get("additionalProperties");
  const patterned = [...asObject(keywords.get("patternProperties")).values()];
  const extra = patterned.length > 1 ? true : (patterned[0] ?? additional ?? !keywords.has("properties"));
  for (const name of required) if (!properties.has(name)) properties.set(name, lazy(extra || true, root));
  return { kind: "object", properties, required, extra: extra ? lazy(extra, root) : undefined };
}

function listKind(keywords: JsonObject, root: Json): Kind {
  const items = keywords.get("items");
  const slots = asList(keywords.get("prefixItems") ?? items);
  const rest = (Array.isArray(items) ? keywords.get("additionalItems") : items) ?? slots.length === 0;
  return { kind: "list", slots: slots.map((slot) => lazy(slot, root)), item: rest ? lazy(rest, root) : undefined };
}

function plainKind(keywords: JsonObject, root: Json): Kind {
  const options = optionsOf(keywords);
  if (options.length) return { kind: "choice", options };
  const type = keywords.get("type");
  if (type === "string" || type === "integer" || type === "number" || type === "boolean") return { kind: type };
  if (type === "null") return { kind: "choice", options: [{ value: null, label: "null" }] };
  if (type === "object" || keywords.has("properties") || keywords.has("additionalProperties"))
    return objectKind(keywords, root);
  if (type === "array" || keywords.has("items") || keywords.has("prefixItems")) return listKind(keywords, root);
  return { kind: "any" };
}

/** The alternatives of `oneOf`, `anyOf` or a list of types, and the keyword that holds them. */
function alternativesOf(keywords: JsonObject, root: Json): [string, JsonObject[]] {
  for (const keyword of ["oneOf", "anyOf"]) {
    const members = asList(keywords.get(keyword))
      .map((member) => flatten(member, root))
      .filter((member) => member !== false);
    // Members that only add rules, such as `required`, leave the drawing as it is.
    if (members.some((member) => drawnKeywords.some((name) => member.has(name)))) return [keyword, members];
  }
  const types = optionsOf(keywords).length ? [] : asList(keywords.get("type"));
  return ["type", types.map((type) => new Map([["type", type]]))];
}

function shapeOf(schema: Json, root: Json, depth: number): Shape {
  const keywords = flatten(schema, root);
  if (!keywords) return { kind: "never", keywords: new Map(), nullable: false };
  const [keyword, alternatives] = alternativesOf(keywords, root);
  const members = alternatives.filter((member) => member.get("type") !== "null");
  const nullable = members.length < alternatives.length || keywords.get("nullable") === true;
  const notes = { keywords, nullable };
  const [first] = members;
  if (!first) return { ...plainKind(keywords, root), ...notes };
  if (depth > unionDepthLimit) return { kind: "any", ...notes };

  if (members.length === 1) {
    const only = shapeOf(allOf(without(keywords, keyword, "$ref"), first), root, depth + 1);
    return { ...only, nullable: nullable || only.nullable };
  }
  const options = members.map(optionsOf);
  if (options.every((some) => some.length)) return { kind: "choice", options: options.flat(), ...notes };
  const shared = without(keywords, keyword, "$ref", "title", "description", "default");
  return { kind: "union", variants: members.map((member) => lazy(allOf(shared, member), root, depth + 1)), ...notes };
}

/** The shape of a whole schema. One that is missing or does not parse allows anything. */
export function readShape(schemaJSON: string): Shape {
  const root = parse(schemaJSON).value ?? true;
  return shapeOf(root, root, 0);
}

/** Whether the field of this shape can show the value without changing it. */
export function canShow(shape: Shape, value: Json): boolean {
  if (value === null && shape.nullable) return true;
  switch (shape.kind) {
    case "string":
    case "boolean":
      return typeof value === shape.kind;
    case "integer":
    case "number":
      return value instanceof Digits;
    case "choice":
      return shape.options.some((option) => stringify(option.value) === stringify(value));
    case "object":
      return value instanceof Map;
    case "list":
      return Array.isArray(value);
    case "union":
      return shape.variants.some((variant) => canShow(variant(), value));
    default:
      return false;
  }
}

/** The shape of a part that the schema does not describe. */
export const anyShape: Shape = readShape("true");
