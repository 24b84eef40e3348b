import { expect, test } from "vitest";
import { blankValue, editedRow, newServer, pastedWords, splitCommandLine, withoutBlankRows } from "./draft";

test.each([
  ["npx -y 'my server' --name=\"a b\"", ["npx", "-y", "my server", "--name=a b"]],
  ["node C:\\tools\\server.js", ["node", "C:\\tools\\server.js"]],
  ["node ", ["node"]],
])("the command line %s has its words", (line, words) => {
  expect(pastedWords(line)).toEqual(words);
});

test.each([
  ["API_KEY=abc node s.js", [["API_KEY", "abc"]], "node", ["s.js"]],
  ["A=1 A='x y=z' node B=2", [["A", "x y=z"]], "node", ["B=2"]],
  ["EMPTY= node", [["EMPTY", ""]], "node", []],
  ["./a=b --c=d", [], "./a=b", ["--c=d"]],
  ["A=1 B=2", [], "A=1 B=2", []],
])("the command line %s has its variables, command and arguments", (line, variables, command, words) => {
  const split = splitCommandLine(line);
  expect(split.variables.map(({ key, text }) => [key, text])).toEqual(variables);
  expect(split).toMatchObject({ command, words });
});

test("an argument that was left blank is dropped, and an empty one from the file stays", () => {
  const added = editedRow(blankValue);
  const filledIn = editedRow({ ...added, text: "." });
  const { args } = withoutBlankRows({ ...newServer.draft, args: [blankValue, added, filledIn] });
  expect(args).toEqual([blankValue, { ...blankValue, text: "." }]);
});
