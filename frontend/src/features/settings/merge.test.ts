import { expect, test } from "vitest";
import { blankValue, newServer } from "./draft";
import { differences, mergeDrafts } from "./merge";

const env = (pairs: Record<string, string>) =>
  Object.entries(pairs).map(([key, text]) => ({ ...blankValue, key, text, credential: key === "TOKEN" }));
const base = { ...newServer.draft, name: "one", command: "old", env: env({ A: "1", B: "1", C: "1", TOKEN: "x" }) };
const theirs = {
  ...base,
  command: "new",
  timeout: "5s",
  roots: ["."],
  env: env({ A: "2", B: "1", D: "1", TOKEN: "y" }),
};

test("only what the user changed is laid over the new version", () => {
  const mine = { ...base, timeout: "9s", env: env({ A: "1", C: "1", TOKEN: "x", E: "1" }) };
  expect(mergeDrafts(base, mine, theirs)).toMatchObject({
    command: "new",
    timeout: "9s",
    roots: ["."],
    env: env({ A: "2", D: "1", TOKEN: "y", E: "1" }),
  });
});

test("a changed credential is named but not shown", () => {
  expect(differences(base, theirs)).toContainEqual({ name: "env.TOKEN", before: "••••••", after: "••••••" });
  expect(differences(base, base)).toEqual([]);
});

test("rules are merged by pattern, and limits one by one", () => {
  const rule = (pattern: string, access: string) => ({ pattern, access, argumentsJSON: "" });
  const start = { ...base, rules: [rule("a", "deny"), rule("b", "deny"), rule("c", "deny")] };
  const mine = {
    ...start,
    rules: [{ ...rule("a", "deny"), paths: [] }, rule("b", "confirm")],
    limits: { ...base.limits, memory: "1GB" },
  };
  const other = {
    ...start,
    rules: [rule("a", "allow"), rule("b", "deny"), rule("c", "deny"), rule("d", "deny")],
    limits: { ...base.limits, callsAtOnce: "2" },
  };
  expect(mergeDrafts(start, mine, other)).toMatchObject({
    rules: [rule("a", "allow"), rule("b", "confirm"), rule("d", "deny")],
    limits: { callsAtOnce: "2", memory: "1GB" },
  });
  expect(differences(start, other).map(({ name }) => name)).toEqual(["tools.a", "limits.callsAtOnce", "tools.d"]);
});
