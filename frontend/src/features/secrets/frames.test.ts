import { expect, test } from "vitest";
import { droppedScheme, straySpace } from "./frames";

test.each([
  ["Bearer abc", ["Bearer "], "Bearer "],
  ["bearer  abc", ["Authorization: BEARER "], "bearer  "],
  ["Bearer abc", ["Bearer ", ""], ""],
  ["Basic abc", ["Bearer "], ""],
  ["Bearer abc", [], ""],
  ["abc", ["Bearer "], ""],
])("%j after %j loses %j", (value, befores, dropped) => {
  const frames = befores.map((before) => ({ label: "Authorization", before, after: "" }));
  expect(droppedScheme(value, frames)).toBe(dropped);
});

test.each([
  [" abc", "start"],
  ["abc\n", "end"],
  ["\u00a0abc\t", "both"],
  ["a b\nc", undefined],
])("the stray white space of %j is at %s", (value, where) => {
  expect(straySpace(value)).toBe(where);
});
