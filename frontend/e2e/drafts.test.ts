import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { openDesk } from "./desk";
import { bench } from "./programs";
import { serveGuarded } from "./servers/guarded";

test("a draft outlasts outside edits, a rename and a move of the file, and closing asks first", async () => {
  const desk = await openDesk({ servers: { one: { ...bench, env: { KEPT: "1" } } } });
  const entries = () => JSON.parse(desk.read()).mcpServers;
  await desk.go("one");
  await desk.tab("Settings");
  await desk.page.getByLabel("Protocol").selectOption("2025-06-18");
  await desk.press("Add root");
  await desk.field("Root 1").fill(".");
  desk.write({ one: { ...bench, env: { KEPT: "2", OUTSIDE: "added" } } });
  await desk.page.getByRole("insertion").getByText("added").waitFor();
  await desk.press("Save my changes onto it");
  const merged = { env: { KEPT: "2", OUTSIDE: "added" }, mcpdesk: { protocol: "2025-06-18", roots: ["."] } };
  await expect.poll(() => entries().one).toMatchObject(merged);
  await desk.sees(/^Saved$/);

  await desk.field("Timeout").fill("45s");
  desk.write({ renamed: entries().one });
  await desk.sees("one was renamed or removed");
  await desk.go("Overview");
  await desk.close();
  await desk.page.getByRole("dialog").getByText("Settings of one").waitFor();
  await desk.answer("Cancel");
  await desk.go("one");
  await desk.press("Save as a new server");
  await desk.state("Online");
  expect(entries().one).toMatchObject({ ...merged, mcpdesk: { ...merged.mcpdesk, timeout: "45s" } });

  renameSync(desk.file, `${desk.file}.moved`);
  await desk.sees("This file was moved or deleted");
  await desk.go("one");
  await desk.tab("Settings");
  await desk.field("Timeout").fill("1s");
  await desk.close();
  await desk.answer("Discard and quit");
  await desk.app.exited;
});

test("a remote draft is nudged by the backend, asks before plain HTTP, and has a CA file until it is stdio", async () => {
  // The host exists only behind this proxy, which is the mock itself.
  const { origin } = await serveGuarded();
  const desk = await openDesk({ env: { HTTP_PROXY: origin, http_proxy: origin, NO_PROXY: "", no_proxy: "" } });
  await desk.press("Add a server");
  await desk.field("Name").fill("remote");
  await desk.page.getByRole("radio", { name: "Streamable HTTP" }).click();
  await desk.field("URL").fill("http://ledger.invalid/mcp?api_key=0123456789abcdef");
  await desk.sees("This looks like a credential");
  await desk.press("Keep URL as a secret");
  await desk.press("Test");
  await desk.press("Test unencrypted, this once");
  await desk.sees("It was reached");

  await desk.press("More settings");
  await desk.field("CA file").fill("missing.pem");
  await desk.press("Save");
  await expect.poll(() => desk.read()).toContain('"caFile": "missing.pem"');

  await desk.answer("Cancel");
  await desk.tab("Settings");
  await desk.page.getByRole("radio", { name: "Command (stdio)" }).click();
  await desk.field("Command").fill("true");
  await desk.press("Save");
  await expect.poll(() => desk.read()).toContain('"command": "true"');
  expect(desk.read()).not.toContain("caFile");
});

test("a pasted entry goes to the import, and what is typed while a save is under way stays", async () => {
  const desk = await openDesk();
  await desk.press("Add a server");
  await desk.field("Command").evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", '{"mcpServers": {"files": {"command": "files", "args": ["/path/to/dir"]}}}');
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await desk.sees("/path/to/dir is an example");
  await desk.answer("Import 1 server");

  await desk.go("files");
  await desk.tab("Settings");
  await desk.page.evaluate(() => {
    const { Servers } = window.go.gui;
    const save = Servers.SaveServer;
    Servers.SaveServer = (edit) => new Promise((resolve) => Object.assign(window, { resolve })).then(() => save(edit));
  });
  await desk.field("Argument 1").fill("/srv");
  await desk.press("Save");
  await desk.field("Argument 1").fill("/srv/data");
  await desk.page.evaluate(() => window.resolve());
  await expect.poll(desk.read).toContain('"/srv"');
  await desk.page.getByRole("navigation").getByText("Unsaved").waitFor();
  await desk.press("Save");
  await desk.page.evaluate(() => window.resolve());
  await expect.poll(desk.read).toContain('"/srv/data"');
});
