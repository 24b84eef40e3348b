import { asList, asObject, type Json, type JsonObject } from "./json";

/** The schema with this `$anchor`, or with draft-07's `$id` that is only a fragment. */
function anchored(name: string, node: Json): Json | undefined {
  if (node instanceof Map && (node.get("$anchor") === name || node.get("$id") === `#${name}`)) return node;
  for (const child of node instanceof Map ? node.values() : asList(node)) {
    const found = anchored(name, child);
    if (found) return found;
  }
  return undefined;
}

/** Follows a reference within the document. Any other kind is never fetched and gives undefined. */
function resolve(ref: string, root: Json): Json | undefined {
  if (!ref.startsWith("#")) return undefined;
  if (ref !== "#" && !ref.startsWith("#/")) return anchored(ref.slice(1), root);
  let pointer: string;
  try {
    pointer = decodeURIComponent(ref);
  } catch {
    return undefined;
  }
  let node: Json | undefined = root;
  for (const step of pointer.split("/").slice(1)) {
    const key = step.replaceAll("~1", "/").replaceAll("~0", "~");
    node = Array.isArray(node) ? node[Number(key)] : asObject(node).get(key);
  }
  return node;
}

export function allOf(...schemas: Json[]): JsonObject {
  return new Map([["allOf", schemas]]);
}

function absorb(into: JsonObject, keyword: string, value: Json): void {
  const present = into.get(keyword);
  if (present === undefined) {
    into.set(keyword, value);
  } else if (keyword === "required") {
    into.set(keyword, [...asList(present), ...asList(value)]);
  } else if (keyword === "properties") {
    const properties = new Map(asObject(present));
    for (const [name, schema] of asObject(value)) {
      const earlier = properties.get(name);
      properties.set(name, earlier === undefined ? schema : allOf(earlier, schema));
    }
    into.set(keyword, properties);
  }
}

/**
 * Folds `$ref` and `allOf` into one set of keywords, for drawing only: where two disagree the outer one wins.
 * `$ref` is left as the first reference met. The result is false for a schema that allows nothing.
 */
export function flatten(schema: Json, root: Json): JsonObject | false {
  const flat: JsonObject = new Map();
  const seen = new Set<Json>();
  const pending = [schema];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node === false) return false;
    if (!(node instanceof Map) || seen.has(node)) continue;
    seen.add(node);
    for (const [keyword, value] of node) if (keyword !== "allOf") absorb(flat, keyword, value);
    const ref = node.get("$ref");
    const target = typeof ref === "string" ? resolve(ref, root) : undefined;
    pending.push(...[target ?? true, ...asList(node.get("allOf"))].reverse());
  }
  return flat;
}
