import { expect, test } from "vitest";
import { inFile } from "./useSettings";

function choosing(server: string, model: string) {
  const without = [{ server, tool: "erase" }];
  return { baseUrl: "", model, system: "", search: "", maxSteps: 0, servers: [server], without };
}

test("a tool stays unticked when its server is renamed", () => {
  expect(inFile(choosing("old", "typed"), choosing("new", "saved"), ["new"])).toEqual(choosing("new", "typed"));
});

test("choices that are not saved yet hold", () => {
  expect(inFile(choosing("a", "typed"), choosing("b", "saved"), ["a", "b"])).toEqual(choosing("a", "typed"));
});
