import { expect, test } from "vitest";
import { foldsOf } from "./folds";

test("objects and lists fold, and brackets in strings do not", () => {
  const lines = JSON.stringify({ "a{": ["[", "}"], empty: {}, b: { "]": 1 } }, null, 2).split("\n");
  expect(Object.fromEntries(foldsOf(lines))).toEqual({ 0: 9, 1: 4, 6: 8 });
});
