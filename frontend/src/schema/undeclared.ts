import { type Json, type JsonObject, parse, Source } from "./json";
import type { Shape } from "./shape";

interface Sifted {
  /** The value without the members that its schema has no place for. */
  declared: Json;
  /** The names of those members, such as `lines[0].colour`. */
  undeclared: string[];
}

/** Finds the members that a schema does not declare. An object that takes any key has none, and a union is not entered. */
export function siftUndeclared(shape: Shape, whole: Json): Sifted {
  const undeclared: string[] = [];

  function sift(own: Shape | undefined, value: Json, label: string): Json {
    if (own?.kind === "list" && Array.isArray(value)) {
      return value.map((item, index) => sift((own.slots[index] ?? own.item)?.(), item, `${label}[${index}]`));
    }
    if (own?.kind !== "object" || !(value instanceof Map)) return value;
    const declared: JsonObject = new Map();
    for (const [name, member] of value) {
      const memberLabel = label ? `${label}.${name}` : name;
      const memberShape = own.properties.get(name) ?? own.extra;
      if (memberShape) declared.set(name, sift(memberShape(), member, memberLabel));
      else undeclared.push(memberLabel);
    }
    return declared;
  }

  const parsed = whole instanceof Source ? (parse(whole.text).value ?? whole) : whole;
  return { declared: sift(shape, parsed, ""), undeclared };
}
