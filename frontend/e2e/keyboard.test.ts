import { expect, test } from "vitest";
import { openDesk } from "./desk";
import { bench, demo } from "./programs";

test("the main job needs no mouse", async () => {
  const desk = await openDesk({ servers: { bench } });
  const { keyboard } = desk.page;
  const focusOn = (name: string) => desk.field(name).and(desk.page.locator(":focus")).waitFor();
  async function palette(words: string): Promise<void> {
    await keyboard.press("ControlOrMeta+k");
    await desk.page
      .getByRole("combobox", { name: /^Search actions/ })
      .and(desk.page.locator(":focus"))
      .waitFor();
    await keyboard.type(words);
  }
  await desk.sees("0 of 1 online");
  await palette("add server");
  await keyboard.press("Enter");
  await focusOn("Command");
  await keyboard.type(demo.command);
  for (const key of ["Tab", "Enter"]) await keyboard.press(key);
  await focusOn("Argument 1");
  await keyboard.type("demo");
  await desk.field("Name").fill("shop");
  await keyboard.press("ControlOrMeta+s");
  await desk.state("Online");

  await palette("sends message back");
  await keyboard.press("Enter");
  await focusOn("message");
  await keyboard.type("no mouse");
  await keyboard.press("ControlOrMeta+Enter");
  await desk.result("no mouse");

  await palette("库存");
  await desk.sees("1 server is not connected");
  for (const key of ["Tab", "Enter", "Shift+Tab"]) await keyboard.press(key);
  await desk.page.getByRole("option", { name: /^complain/ }).click();
  await desk.page.getByRole("heading", { name: "complain" }).waitFor();

  const focused = () => desk.page.locator(":focus").innerText();
  await desk.button("Run").focus();
  await keyboard.press("/");
  await focusOn("Filter tools");
  for (const key of ["Tab", "Tab", "ArrowDown"]) await keyboard.press(key);
  await desk.page.getByRole("heading", { name: "refuse" }).waitFor();
  await keyboard.press("End");
  await desk.page.getByRole("heading", { name: "spare_2000" }).waitFor();
  expect(await desk.page.getByRole("list", { name: "Tools" }).locator("[tabindex='0']").count()).toBe(1);
  expect(await desk.page.locator("[role=tabpanel][tabindex='0']").count()).toBe(0);

  await desk.button("Add server").focus();
  for (const key of ["Tab", "ArrowDown"]) await keyboard.press(key);
  await expect.poll(focused).toMatch(/^shop/);
  await keyboard.press("Tab");
  expect(await focused()).toMatch(/^Secrets/);
});
