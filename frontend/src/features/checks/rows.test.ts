import { expect, test } from "vitest";
import type { pins } from "../../api/backend";
import { groupsOf } from "./rows";

test("pins that passed fail as soon as a tool differs", () => {
  const passed = { id: "pins:shop", name: "", server: "shop", tool: "", state: "passed", durationMs: 0 };
  const groupWith = (changed: number) =>
    groupsOf({ path: "", checks: [], results: [passed] }, [{ server: "shop", changed } as pins.Report])[0];
  expect(groupWith(0)?.state).toBe("passed");
  expect(groupWith(3)?.state).toBe("failed");
  expect(groupWith(3)?.members?.[0]?.result).toBeUndefined();
});

test("pins that failed are to be run again once the tools are back", () => {
  const findings = [{ message: "pay was removed" }];
  const failed = { id: "pins:shop", name: "", server: "shop", tool: "", state: "failed", durationMs: 0, findings };
  const same = { server: "shop", compared: true, changed: 0 } as pins.Report;
  expect(groupsOf({ path: "", checks: [], results: [failed] }, [same])[0]?.state).toBe("waiting");
});
