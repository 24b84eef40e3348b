import { act, renderHook } from "@testing-library/react";
import type { ReactNode } from "react";
import { expect, test } from "vitest";
import { kept } from "./kept";
import { MemoryScope, useEachKeeper, useKeeper, useKept, useUnsaved } from "./memory";

/** Renders a hook as if `file` were the open file. */
function inFile<T>(file: string, useHook: () => T): { current: T } {
  const wrapper = ({ children }: { children: ReactNode }) => <MemoryScope value={file}>{children}</MemoryScope>;
  return renderHook(useHook, { wrapper }).result;
}

test("every kind of state has its own name in its key", () => {
  for (const [name, makeKey] of Object.entries(kept)) {
    expect(makeKey({}).parts[0]).toBe(name);
  }
});

test("a value is shared by those who give the same key in the same file", () => {
  const keep = inFile("a.json", useKeeper);
  const same = inFile("a.json", () => useKept(kept.chosenTool("shop")));
  const otherServer = inFile("a.json", () => useKept(kept.chosenTool("till")));
  const otherFile = inFile("b.json", () => useKept(kept.chosenTool("shop")));

  act(() => keep.current(kept.chosenTool("shop"), "echo"));
  expect(same.current[0]).toBe("echo");
  expect(otherServer.current[0]).toBeUndefined();
  expect(otherFile.current[0]).toBeUndefined();
});

test("drafts of all files are listed as unsaved until they are forgotten", () => {
  const keepInA = inFile("a.json", useKeeper);
  const keepInB = inFile("b.json", useKeeper);
  const unsaved = inFile("a.json", useUnsaved);

  act(() => keepInA.current(kept.serverDraft(""), {}));
  act(() => keepInA.current(kept.checksFilter(), "no edit"));
  act(() => keepInB.current(kept.fileDraft(), { text: "{" }));
  expect(unsaved.current).toEqual([{ file: "a.json", server: "" }, { file: "b.json" }]);

  const beforeTyping = unsaved.current;
  act(() => keepInB.current(kept.fileDraft(), { text: "{}" }));
  expect(unsaved.current, "typing must not redraw the list").toBe(beforeTyping);

  act(() => keepInA.current(kept.serverDraft(""), undefined));
  expect(unsaved.current).toEqual([{ file: "b.json" }]);
});

test("the values of all of one server's tools can be forgotten together", () => {
  const keep = inFile("a.json", useKeeper);
  const keepEach = inFile("a.json", useEachKeeper);
  const ofShop = inFile("a.json", () => useKept(kept.shownRun({ server: "shop", tool: "pay" })));
  const ofTill = inFile("a.json", () => useKept(kept.shownRun({ server: "till", tool: "pay" })));

  act(() => keep.current(kept.shownRun({ server: "shop", tool: "pay" }), 1));
  act(() => keep.current(kept.shownRun({ server: "till", tool: "pay" }), 2));
  act(() => keepEach.current(kept.shownRun({ server: "shop", tool: "" }), undefined));
  expect([ofShop.current[0], ofTill.current[0]]).toEqual([undefined, 2]);
});
