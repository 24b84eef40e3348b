import { expect, test } from "vitest";
import { withEdit } from "./lineEnds";

test.each([
  ["a\r\nb\r\n", "a\nbc\n", "a\r\nbc\r\n"],
  ["a\r\nb", "a\nb\nc", "a\r\nb\r\nc"],
  ["a\r\nb", "ab", "ab"],
  ["a\r\nb\nc\rd", "a\nb\nc\nde", "a\r\nb\nc\rde"],
  ["a\nb", "a\nb\nc", "a\nb\nc"],
])("%j, edited to %j in a text area, becomes %j", (text, edited, want) => {
  expect(withEdit(text, edited)).toBe(want);
});
