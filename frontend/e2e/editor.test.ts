import { expect, test } from "vitest";
import { openDesk } from "./desk";

const lines = ["{", "\t// kept as it is", '\t"mcpServers": {', '\t\t"one": { "command": "alpha" }', "\t}", "}", ""];
const file = lines.join("\r\n");

test("the editor completes from the schema, and a save changes only the bytes of the edit", async () => {
  const desk = await openDesk({ servers: file });
  const { keyboard } = desk.page;
  await desk.go("Edit file");
  await desk.page.getByText('"alpha"').click();
  for (const key of ["End", "ArrowLeft", "ArrowLeft"]) await keyboard.press(key);
  await keyboard.type(', "cw');
  await desk.page.getByRole("option", { name: "cwd" }).click();
  await keyboard.type("sub");
  await keyboard.press("ControlOrMeta+s");
  await expect.poll(desk.read).toBe(file.replace('"alpha"', '"alpha", "cwd": "sub"'));

  // The pointer has to come to rest on the word after the editor has settled.
  await expect
    .poll(async () => {
      await desk.page.getByText('"sub"').hover();
      return desk.page.locator(".cm-tooltip-hover").innerText({ timeout: 2000 });
    })
    .toMatch(/folder/i);
});

test("the editor follows the disk when clean, offers a choice when dirty, and never saves a syntax error", async () => {
  const desk = await openDesk({ servers: file });
  const { keyboard } = desk.page;
  await desk.go("Edit file");
  await desk.sees('"alpha"');
  desk.write(file.replace("alpha", "beta"));
  await desk.page.getByText('"beta"').click();

  await keyboard.press("ControlOrMeta+End");
  await keyboard.type("oops");
  await desk.page.locator(".cm-lint-marker-error").waitFor();
  await desk.press("Save");
  await desk.button("Go to line 7, column 1").waitFor();
  expect(desk.read()).not.toContain("oops");

  await desk.go("Overview");
  desk.write(file.replace("alpha", "gamma"));
  await desk.go("Edit file");
  await desk.sees("oops");
  await desk.press("Load the new version");
  await desk.sees('"gamma"');
});

test("a file that breaks keeps its servers, and the banner leads to the place", async () => {
  const desk = await openDesk({ servers: file });
  await desk.button("Connect: one").waitFor();
  desk.write(file.replace('"alpha"', '?"alpha"'));
  await desk.press("Go to line 4, column 23");
  await desk.field("File text").and(desk.page.locator(":focus")).waitFor();
  await desk.page.keyboard.press("Delete");
  await desk.press("Save");
  await desk.page.getByRole("alert").waitFor({ state: "detached" });
  expect(desk.read()).toBe(file);
});

test("a fix is an edit that can be undone before it is saved, and Agents-Flex's notes stand at their places", async () => {
  const desk = await openDesk({ servers: file.replace('"alpha"', "“alpha”") });
  const fix = /quotes/;
  await desk.press(fix);
  await desk.sees("Mended");
  expect(desk.read()).toContain("“alpha”");
  await desk.page.keyboard.press("ControlOrMeta+z");
  await desk.field("File text").getByText("“alpha”").waitFor();
  await desk.press(fix);
  await desk.press("Save");
  await expect.poll(desk.read).toBe(file);

  await desk.press("Agents-Flex");
  await desk.button(/^Line 2 Agents-Flex fails on comments/).waitFor();
  await expect.poll(() => desk.page.locator(".cm-lint-marker-warning").count()).toBe(2);
  await desk.press("Agents-Flex");
  await expect.poll(() => desk.page.locator(".cm-lint-marker-warning").count()).toBe(0);

  desk.write(file.replace('"alpha"', '"alpha", "command": "beta"'));
  await desk.go("Overview");
  await desk.page
    .getByRole("region", { name: /^one has a fault/ })
    .getByRole("button", { name: /^Keep the last/ })
    .click();
  await desk.press("Save");
  await expect.poll(desk.read).toBe(file.replace("alpha", "beta"));
});
