import fc from "fast-check";
import { expect, test } from "vitest";
import { indented, parse, stringify } from "./json";

const key = fc.oneof(fc.string(), fc.nat().map(String), fc.constant("__proto__"));

const { text } = fc.letrec<{ text: string }>((tie) => ({
  text: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("null", "true", "false", "-0", "1.50", "1E+400"),
    fc.bigInt().map(String),
    fc.string({ unit: "binary" }).map((value) => JSON.stringify(value)),
    fc.array(tie("text"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(fc.tuple(key, tie("text")), { selector: ([name]) => name, maxLength: 4 })
      .map((members) => `{${members.map(([name, value]) => `${JSON.stringify(name)}:${value}`)}}`),
  ),
}));

test("digits and the order of keys survive reading, indenting and writing", () => {
  fc.assert(fc.property(text, (json) => stringify(parse(indented(json)).value ?? null) === json));
});

test.each(["", "{,}", "[1,]", "01", "1.", "{} x", "// note\n1", '"a\nb"', "[".repeat(100_000)])(
  "text %# is refused",
  (json) => {
    expect(parse(json).fault).toBeDefined();
  },
);

test("a fault has its place", () => {
  expect(parse('{\n  "a" 1\n}').fault).toEqual({ cause: "ColonExpected", line: 2, column: 7 });
});
