import { expect, test } from "vitest";
import type { lint } from "../../api/backend";
import { grouped } from "./Findings";

test("findings that differ only in their place are told once", () => {
  const found = (tool: string, reason: string) => ({ tool, reason, rule: "rule", fix: "fix" }) as lint.Finding;
  const groups = grouped([found("a", "same"), found("b", "other"), found("c", "same")]);
  expect(groups.map(({ places }) => places.map(({ tool }) => tool))).toEqual([["a", "c"], ["b"]]);
});
