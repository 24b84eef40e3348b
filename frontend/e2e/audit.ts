import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect } from "vitest";

/** Fails the test if axe finds anything serious or critical on the page as it is, in the light theme or the dark one. */
export async function audit(page: Page): Promise<void> {
  // Regions that scroll get their Tab stops when Tab is pressed.
  await page.evaluate(() => window.dispatchEvent(new KeyboardEvent("keydown", { key: "Tab" })));
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const found: string[] = [];
  // The themes differ in colour alone.
  for (const [colorScheme, runOnly] of [["dark", ["color-contrast", "link-in-text-block"]], ["light"]]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(
      (runOnly) => window.axe.run({ runOnly, resultTypes: ["violations"], preload: false }),
      runOnly,
    );
    for (const { id, impact, nodes } of violations)
      if (impact === "serious" || impact === "critical")
        found.push(...nodes.map((node) => `${colorScheme} ${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
  }
  expect.soft(found).toEqual([]);
}
