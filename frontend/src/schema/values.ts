import { t } from "i18next";
import type { Problem } from "../api/fault";
import {
  asObject,
  childPath,
  Digits,
  equal,
  type Json,
  type JsonObject,
  parse,
  Source,
  type SyntaxFault,
} from "./json";
import { canShow, type Shape, type ShapeOf } from "./shape";

/** Required objects below this depth wait to be opened, which also ends a schema that requires itself. */
const seedDepthLimit = 3;

/**
 * What a field holds once it has to be sent: its default, its only choice, or else its empty value.
 * A number and a choice among several have no empty value, and nothing is invented for them.
 */
export function seed(shape: Shape, depth = 0): Json | undefined {
  const preset = shape.keywords.get("default");
  return preset !== undefined && canShow(shape, preset) ? preset : emptyValue(shape, depth);
}

export function emptyValue(shape: Shape, depth = 0): Json | undefined {
  switch (shape.kind) {
    case "string":
      return "";
    case "boolean":
      return false;
    case "choice":
      return shape.options.length === 1 ? shape.options[0]?.value : undefined;
    case "union":
      return shape.variants[0] && seed(shape.variants[0](), depth);
    case "list":
      return depth > seedDepthLimit ? undefined : shape.slots.map((slot) => placeholder(slot(), depth + 1));
    case "object":
      return depth > seedDepthLimit ? undefined : seedObject(shape, depth);
    default:
      return undefined;
  }
}

function seedObject(shape: ShapeOf<"object">, depth: number): JsonObject {
  const object: JsonObject = new Map();
  for (const [name, property] of shape.properties) {
    const value = shape.required.has(name) ? seed(property(), depth + 1) : undefined;
    if (value !== undefined) object.set(name, value);
  }
  return object;
}

/** What fills a place that cannot be absent, such as an item of a list. */
export function placeholder(shape: Shape, depth = 0): Json {
  const value = seed(shape, depth);
  if (value !== undefined) return value;
  if (shape.kind === "union" && shape.variants[0]) return placeholder(shape.variants[0](), depth);
  if (shape.kind === "choice") return shape.options[0]?.value ?? null;
  return shape.kind === "integer" || shape.kind === "number" ? new Digits("") : new Source("");
}

/** Sets or removes a member. A new one takes its place in the schema's order. */
export function withMember(object: JsonObject, name: string, value: Json | undefined, order: string[]): JsonObject {
  const next = new Map(object);
  if (value === undefined) next.delete(name);
  else next.set(name, value);
  if (object.has(name)) return next;
  const rank = (key: string) => (order.includes(key) ? order.indexOf(key) : order.length);
  return new Map([...next].sort(([a], [b]) => rank(a) - rank(b)));
}

/** How well a variant explains a value; more is better. */
export function affinity(shape: Shape, value: Json): number {
  if (!canShow(shape, value)) return -Infinity;
  if (shape.kind !== "object" || !(value instanceof Map)) return 0;
  let score = 0;
  for (const [name, member] of value) {
    const property = shape.properties.get(name)?.();
    if (!property) score -= shape.extra ? 0 : 1;
    else if (property.kind === "choice" && !canShow(property, member)) score -= 100;
  }
  return score;
}

export function describeSyntax({ cause, line, column }: SyntaxFault): string {
  return t("syntax.at", { cause: t(`syntax.${cause}`, t("syntax.InvalidSymbol")), line, column });
}

/** The parts that are not JSON yet. A value can be sent only when there are none. */
export function unfinished(value: Json, path = ""): Problem[] {
  if (value instanceof Digits) {
    return /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/.test(value.text) ? [] : [{ path, message: t("syntax.number") }];
  }
  if (value instanceof Source) {
    const { fault } = parse(value.text);
    return fault ? [{ path, message: describeSyntax(fault) }] : [];
  }
  if (value === null || typeof value !== "object") return [];
  return [...value.entries()].flatMap(([key, member]) => unfinished(member, childPath(path, key)));
}

/** The problems that still stand after an edit of an object: those of the members that it did not change. */
export function problemsLeft(problems: Problem[], before: Json, after: Json): Problem[] {
  const old = asObject(before);
  const next = asObject(after);
  const changed = [...old.keys(), ...next.keys()].filter((name) => !equal(old.get(name), next.get(name)));
  const isWithin = (path: string, name: string) => `${path}/`.startsWith(`${childPath("", name)}/`);
  return problems.filter(({ path }) => path !== "" && !changed.some((name) => isWithin(path, name)));
}
