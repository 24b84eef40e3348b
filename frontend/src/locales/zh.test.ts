import { expect, test } from "vitest";
import { en } from "./en";
import { zh, zhBackend } from "./zh";

const sources = import.meta.glob<string>(["../../../backend/*/*.go", "!**/*_test.go", "!**/cli/*"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const go = Object.values(sources).join("\n");
const literal = /"(?:[^"\\\n]|\\.)*"|`[^`]*`/.source;
const unquote = (text: string): string => (text.startsWith("`") ? text.slice(1, -1) : JSON.parse(text));
const inGo = (pattern: string): string[][] =>
  [...go.matchAll(new RegExp(pattern, "gm"))].map(([, ...texts]) => texts.map(unquote));

function strings(tree: object, prefix = ""): [string, string][] {
  return Object.entries(tree).flatMap(([key, value]) =>
    typeof value === "string" ? [[prefix + key, value]] : strings(value, `${prefix}${key}.`),
  );
}

/** Each with the name of its format, whose options may differ between languages. */
const placeholders = (text: string): string[] => [...new Set(text.match(/(?<=\{\{)\w+(, \w+)?/g))].sort();
const byKey = (entries: [string, string][]) =>
  Object.fromEntries(entries.map(([key, text]) => [key, placeholders(text)]));

test("Chinese has every string of English and no other, with the same placeholders", () => {
  const withoutSingulars = strings(en).filter(([key]) => !key.endsWith("_one"));
  expect(byKey(strings(zh))).toEqual(byKey(withoutSingulars));
});

test("every fault code is translated", () => {
  const codes = [...sources["../../../backend/fault/codes.go"].matchAll(/ Code = "(\w+)"/g)].map(([, code]) => code);
  expect(Object.keys(zhBackend.faults).sort()).toEqual(codes.sort());
});

test("every phrase is translated with all of its parameters", () => {
  const found = inGo(`(?:phrase\\.|return )New\\((${literal}), (${literal})`);
  expect(go.match(/phrase\.New\((?!"[\w.-]+", ["`]).*/g), "a code or format that is no literal").toBeNull();
  const formats = Object.fromEntries(found);
  expect(
    found.filter(([code, format]) => formats[code] !== format),
    "a code with two meanings",
  ).toEqual([]);

  const numbered = found.map(([code, format]) => [code, [...(format.match(/%[a-z]/g) ?? []).keys()].map(String)]);
  // The sentence around a count has the noun.
  expect(byKey(strings(zhBackend.phrases))).toEqual({ ...Object.fromEntries(numbered), "argument.count": ["0"] });
});

test("every fixed hint is translated, and none that Go has lost", () => {
  const places = [`WithHint\\((${literal})\\)`, `Hint = (?:fault\\.\\w+, )?(${literal})$`, `\\{(?:misuse|unreachable|needsUser), (${literal})`];
  const hints = places.flatMap(inGo).flat();
  expect(hints).toContain("enable the server first");
  expect(hints.filter((hint) => !Object.hasOwn(zhBackend.hints, hint))).toEqual([]);
  const isInGo = (hint: string) => go.includes(JSON.stringify(hint)) || go.includes(`\`${hint}\``);
  expect(Object.keys(zhBackend.hints).filter((hint) => !isInGo(hint))).toEqual([]);
});

test("Chinese has full-width punctuation, and a space between it and Latin text", () => {
  const careless = /\p{sc=Han}[A-Za-z\d,:;?!()]|[A-Za-z\d,:;?!()]\p{sc=Han}/u;
  expect([...strings(zh), ...strings(zhBackend)].filter(([, text]) => careless.test(text))).toEqual([]);
});
