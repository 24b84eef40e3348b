import { expect, test } from "vitest";
import { audit } from "./audit";
import { openDesk } from "./desk";
import { bench, demo } from "./programs";

test("in the smallest window, axe finds nothing serious on any screen, Tab shows its way, and states are announced", async () => {
  const desk = await openDesk();
  const { page } = desk;
  await page.setViewportSize({ width: 1024, height: 615 });
  async function check(sign: string | RegExp): Promise<void> {
    await desk.sees(sign);
    await audit(page);
  }
  const dismiss = () => page.keyboard.press("Escape");

  await check("Set up your first MCP server");
  await desk.press("Import servers…");
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill("claude mcp add notes -e API_KEY=invented-0123456789 -- notes");
  await check("Import 1 server");
  await dismiss();
  await desk.press("Add a server");
  await check("Command");

  desk.write({ demo, broken: { command: "no-such-program" }, vault: { ...bench, env: { KEY: "${input:key}" } } });
  await desk.go("Overview");
  await desk.sees("0 of 3 online");
  await desk.press("Connect all");
  await check("Copy report");
  await desk.go("demo");
  await desk.choose("place_order");
  await desk.press("Fill with an example");
  await desk.press("Run");
  await desk.press("Traffic");
  await desk.event(/tools\/call/).click();
  await check("Order 1 placed");
  await desk.press("Hide traffic");
  await desk.press("Save as check");
  await check("Add regular expression");
  await desk.answer("Save");

  for (const [tab, sign] of [
    ["Resources", /^Templates|menu/],
    ["Prompts", "Get"],
    ["Lint", "No findings"],
    ["Health", "Capabilities"],
    ["Settings", "Tool rules"],
  ]) {
    await desk.tab(tab);
    await check(sign);
  }
  await desk.press("Disconnect");
  await page.locator("[aria-live=polite]", { hasText: "demo: Idle" }).waitFor({ state: "attached" });

  await desk.go("Checks");
  await desk.press("Run all");
  await check("1 passed");
  for (const [screen, sign] of [
    ["Secrets", "vault"],
    ["Playground", "Watch a model"],
    ["History", "Order 1 placed"],
    ["Edit file", "mcpServers"],
    ["Clients", "Export for Agents-Flex"],
  ]) {
    await desk.go(screen);
    await check(sign);
  }
  await page.keyboard.press("ControlOrMeta+k");
  await check("Add server");
  await dismiss();

  await desk.go("demo");
  await desk.tab("Tools");
  await desk.button(/^File: /).focus();
  const stops = [];
  for (let n = 0; n < 24; n++) {
    await page.keyboard.press("Tab");
    stops.push(
      await page.locator(":focus").evaluate((stop, n) => {
        const { x, y } = stop.getBoundingClientRect();
        const ringed = [stop, ...stop.children].some((node) => getComputedStyle(node).outlineStyle !== "none");
        return { n, x, y, ringed, name: stop.ariaLabel ?? stop.textContent };
      }, n),
    );
  }
  expect(stops.filter(({ ringed }) => !ringed)).toEqual([]);
  // Each stop is below the last, or to its right.
  expect(stops.filter(({ x, y }, n) => n > 0 && x <= stops[n - 1].x && y <= stops[n - 1].y)).toEqual([]);
});
