import { expect, test } from "vitest";
import { pastedWords } from "./draft";

test.each([
  ["npx -y 'my server' --name=\"a b\"", ["npx", "-y", "my server", "--name=a b"]],
  ["node C:\\tools\\server.js", ["node", "C:\\tools\\server.js"]],
  ["node ", ["node"]],
])("the command line %s has its words", (line, words) => {
  expect(pastedWords(line)).toEqual(words);
});
