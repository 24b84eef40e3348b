import { expect, test } from "vitest";
import { Source, stringify } from "./json";
import { readShape } from "./shape";
import { siftUndeclared } from "./undeclared";

test("members that the schema lacks are found at any depth, except where it takes any key", () => {
  const shape = readShape('{"properties":{"lines":{"items":{"properties":{"sku":{}}}},"tags":{"type":"object"}}}');
  const value = new Source('{"force":true,"lines":[{"sku":1.0,"colour":"red"}],"tags":{"any":1}}');
  const { declared, undeclared } = siftUndeclared(shape, value);
  expect(undeclared).toEqual(["force", "lines[0].colour"]);
  expect(stringify(declared)).toBe('{"lines":[{"sku":1.0}],"tags":{"any":1}}');
});
