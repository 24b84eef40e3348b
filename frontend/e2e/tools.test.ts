import { expect, test } from "vitest";
import { openServer } from "./desk";
import { bench } from "./programs";

test("arguments are checked, can be sent anyway, and keep their digits in every view", async () => {
  const desk = await openServer(bench);
  await desk.call("mirror", { count: "0" });
  await desk.field("count").and(desk.page.locator("[aria-invalid=true]")).waitFor();
  await desk.press("Send anyway");
  await desk.result('"count":0');

  await desk.tab("JSON");
  await desk.field("Arguments as JSON").fill('{"count": ');
  await desk.page.keyboard.press("ControlOrMeta+Enter");
  await desk.sees("A value is missing at line 1");
  expect(await desk.button("Send anyway").count()).toBe(0);
  await desk.field("Arguments as JSON").fill('{"count": 18446744073709551613}');
  await desk.tab("Schema");
  await desk.sees("at least 1");
  await desk.tab("Form");
  await desk.choose("nothing");
  await desk.choose("mirror");
  expect(await desk.field("count").inputValue()).toBe("18446744073709551613");
  await desk.page.keyboard.press("ControlOrMeta+Enter");
  await desk.result('"count":18446744073709551613');
});

test("a destructive tool asks first, and a slow one shows progress until it is cancelled", async () => {
  const desk = await openServer(bench);
  await desk.call("wipe");
  await desk.answer("Cancel");
  await desk.press("Run");
  await desk.answer("Run it");
  await desk.result("wiped 1 time");

  await desk.call("wait");
  await desk.result("1 of 4 · warming up");
  await desk.go("Overview");
  await desk.go("subject");
  await desk.press("Cancel");
  await desk.result("Cancelled");
});

test("each way that a call can end looks different", async () => {
  const desk = await openServer(bench);
  for (const [tool, ...texts] of [
    ["nothing", "Success", "The result is empty"],
    ["novel", "Unknown block", "hologram"],
    ["complain", "Tool error", "out of stock"],
    ["refuse", "Protocol error", "not today", "-32042"],
    ["crash", "No answer"],
  ]) {
    await desk.call(tool);
    for (const text of texts) await desk.result(text);
  }
});

test("a long tool list and a long result are fetched as they scroll", async () => {
  const desk = await openServer(bench);
  await desk.page.getByRole("list", { name: "Tools" }).getByText("wipe").hover();
  await desk.page.mouse.wheel(0, 1_000_000);
  await desk.sees("spare_2000");

  await desk.call("flood");
  await desk.page.getByText("line 3", { exact: true }).hover();
  await desk.page.mouse.wheel(0, 100_000_000);
  await desk.result("line 1000000");
  expect(await desk.page.locator("pre").count()).toBeLessThan(200);
  await desk.page.getByLabel("Lines to scroll").selectOption({ index: 1 });
  await desk.result("line 1000001");
  await desk.press("Search the result");
  await desk.field("Search the result").fill("line 77777");
  await desk.result("1 of 11");
  await desk.press("Previous match");
  await desk.result("line 777779");

  await desk.call("crowd");
  await desk.press(/^Show more blocks/);
  await desk.result("block 100");
});

test("what only validation can judge is marked and not sent, and a pattern that it cannot read does not block", async () => {
  const desk = await openServer(bench);
  const problem = (text: RegExp) => desk.page.getByRole("alert").getByText(text).first().waitFor();
  for (const [tool, values, text] of [
    ["required_number_left_blank", {}, /required/i],
    ["fraction_in_integer", { crates: "2.5" }, /whole number|integer/i],
    ["one_of_two_fields_needed", {}, /plot.*grower/],
  ] as const) {
    await desk.call(tool, values);
    await problem(text);
    await desk.result("No result yet");
  }
  await desk.call("lookahead_pattern_does_not_block", { handle: "heron" });
  await desk.result('"handle":"heron"');
});
