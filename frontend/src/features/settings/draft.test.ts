import { expect, test } from "vitest";
import { blankValue, looksLikeCredential, pastedWords } from "./draft";

test.each([
  ["npx -y 'my server' --name=\"a b\"", ["npx", "-y", "my server", "--name=a b"]],
  ["node C:\\tools\\server.js", ["node", "C:\\tools\\server.js"]],
  ["node ", ["node"]],
])("the command line %s has its words", (line, words) => {
  expect(pastedWords(line)).toEqual(words);
});

test.each([
  ["GITHUB_TOKEN", "abc", true],
  ["Authorization", "Bearer abc", true],
  ["Authorization", "Bearer ${input:key}", false],
  ["MAX_TOKENS", "400", false],
])("%s=%s looks like a credential: %s", (key, text, expected) => {
  expect(looksLikeCredential({ ...blankValue, key, text })).toBe(expected);
});
