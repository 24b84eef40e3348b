import fc from "fast-check";
import { test } from "vitest";
import { difference, fromEditor, toEditor } from "./text";

const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\r\n", "\r") });

test("any line endings come back from the editor as they were", () => {
  fc.assert(fc.property(text, (file) => fromEditor(toEditor(file), file) === file));
});

test("the difference of two texts turns one into the other", () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { from, to, insert } = difference(before, after);
      return from <= to && before.slice(0, from) + insert + before.slice(to) === after;
    }),
  );
});
