import { expect, test } from "vitest";
import { openServer } from "./desk";
import { inFrontend } from "./programs";

// Its tools are only listed. Calling one would reach Notion's service.
const notion = {
  command: process.execPath,
  args: [inFrontend("node_modules/@notionhq/notion-mcp-server/bin/cli.mjs")],
};

test("all of Notion's tools open as forms whose example arguments validate", async () => {
  const desk = await openServer({ ...notion, mcpdesk: { tools: { "*": { access: "deny" } } } });
  const { page } = desk;
  const ask = (method: string, ...args: unknown[]) =>
    page.evaluate(([name, rest]) => ({ ...window.go.gui.Catalog, ...window.go.gui.Runs })[name]("subject", ...rest), [
      method,
      args,
    ] as const);
  const { items } = await ask("Tools", "", 0, 100);
  expect(items).toHaveLength(24);

  for (const { name } of items) {
    await desk.choose(name);
    await desk.press("Fill with an example");
    await desk.button("Reset the arguments").and(page.locator(":enabled")).waitFor();
    expect(await ask("Validate", name, await ask("Example", name)), name).toEqual([]);
    const form = page.getByRole("tabpanel", { name: "Form" });
    const { properties = {} } = JSON.parse((await ask("Tool", name)).inputSchemaJSON);
    const shown = await form.innerText();
    for (const property of Object.keys(properties)) expect(shown, name).toContain(property);
    expect(await desk.field("Arguments as JSON").count(), name).toBe(0);
  }

  await desk.choose("API-post-page");
  await desk.field("parent.page_id").fill("a-page");
  await desk.tab("JSON");
  await desk.sees('"a-page"');
});
