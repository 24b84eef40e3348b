import { mkdtempSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDesk, openServer } from "./desk";
import { bench, demo, everything } from "./programs";

test("a double click runs once, unsent arguments are kept, and one that left the schema is named", async () => {
  const tools = join(mkdtempSync(join(homedir(), "tools-")), "tools.json");
  const declare = (properties: object) =>
    writeFileSync(tools, JSON.stringify({ mirror: { inputSchema: { type: "object", properties } } }));
  declare({ note: { type: "string" }, force: { type: "string" } });
  const desk = await openServer({ ...bench, args: [...bench.args, tools] });
  await desk.field("force").fill("yes");
  const calls = await desk.countCalls("CallTool");
  await desk.button("Run").dblclick({ delay: 100 });
  await desk.result("Run 1 of 1");
  expect(await calls()).toBe(1);

  await desk.field("note").fill("unsent");
  await desk.go("History");
  await desk.page
    .getByRole("main")
    .getByRole("button", { name: /mirror/ })
    .first()
    .click();
  await desk.press("Open in the workbench");
  await desk.sees("Your unsent arguments for mirror were kept");
  expect(await desk.field("note").inputValue()).toBe("unsent");
  await desk.press("Replace them");
  expect(await desk.field("note").inputValue()).toBe("");

  declare({ note: { type: "string" } });
  await desk.press("Refresh tools");
  await desk.sees("Not in the schema, but will be sent: force");
  await desk.press("Leave out");
  await desk.press("Run");
  await desk.result('"arguments":{}');
});

test("a template's subscription can be ended after another of its resources was read", async () => {
  const desk = await openServer({ command: "node", args: [everything] });
  await desk.tab("Resources");
  await desk.page.getByRole("radio", { name: /Templates/ }).click();
  await desk.page.getByRole("list", { name: "Templates" }).getByText("Dynamic Blob Resource").click();
  async function read(id: string): Promise<void> {
    await desk.page.getByRole("combobox", { name: "resourceId" }).fill(id);
    await desk.page.keyboard.press("ControlOrMeta+Enter");
    await desk.result(`Resource ${id}: This is a base64 blob`);
  }
  await read("1");
  await desk.press("Subscribe");
  await desk.button("Unsubscribe").waitFor();
  await read("2");
  await desk.button("Subscribe").waitFor();
  await desk.press("Unsubscribe from demo://resource/dynamic/blob/1");
  await desk.page.getByRole("region", { name: "Subscriptions" }).waitFor({ state: "detached" });
});

test("the first Ctrl+K takes every key, and a new server needs only its command", async () => {
  const desk = await openDesk({ servers: { mcpdesk: bench } });
  await desk.sees("0 of 1 online");
  await desk.page.keyboard.press("ControlOrMeta+k");
  await desk.page.keyboard.type("add server");
  expect(await desk.page.getByRole("combobox").inputValue()).toBe("add server");
  await desk.page.keyboard.press("Enter");
  await desk.field("Command").fill(demo.command);
  expect(await desk.field("Timeout").count()).toBe(0);
  await desk.press("Add argument");
  await desk.field("Argument 1").fill("demo");
  await desk.press("Add argument");
  await desk.sees("It is saved as mcpdesk-2");
  await desk.press("Save");
  await desk.state("Online");
  expect(JSON.parse(desk.read()).mcpServers["mcpdesk-2"].args).toEqual(["demo"]);
});

test("in the smallest window, a form can be used above the drawer, and a toast covers no button", async () => {
  const idle = Object.fromEntries(Array.from({ length: 15 }, (_, number) => [`idle-${number}`, bench]));
  const desk = await openDesk({ servers: { demo, ...idle } });
  await desk.page.setViewportSize({ width: 1024, height: 640 });
  await desk.go("demo");
  await desk.choose("place_order");
  await desk.page.keyboard.press("ControlOrMeta+j");
  await desk.menu("Copy form as", "JSON-RPC message");
  const toast = await desk.page.getByText("Copied the JSON-RPC message").first().boundingBox();
  const drawer = await desk.page.getByRole("region", { name: "Traffic" }).boundingBox();
  expect(toast?.y).toBeGreaterThanOrEqual((drawer?.y ?? 0) + (drawer?.height ?? Infinity));

  await desk.field("customer").evaluate((field) => field.scrollIntoView());
  const field = await desk.field("customer").boundingBox();
  const run = await desk.button("Run").boundingBox();
  expect((run?.y ?? 0) - (field?.y ?? Infinity)).toBeGreaterThan(200);
});
