import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { audit } from "./audit";
import { type Desk, openDesk, writeServers } from "./desk";
import { bench, demo } from "./programs";
import { keyring } from "./trace";

const newSecret = () => `planted-${randomUUID()}`;
const entries = (desk: Desk) => JSON.parse(desk.read()).mcpServers;
const storedValues = () => keyring().match(/(?<=^secret = ).*$/gm) ?? [];

test("a project's input is linked to the user-level value, replaces that one, and is unlinked", async () => {
  const [shared, replaced, own] = [newSecret(), newSecret(), newSecret()];
  const servers = { vault: { ...bench, env: { KEY: "${input:key}" } } };
  const desk = await openDesk({ project: true, servers });
  const configHome = dirname(dirname(desk.file));
  const userFile = join(configHome, "mcpdesk/mcp-servers.json");
  writeServers(userFile, servers);
  const env = { ...process.env, XDG_CONFIG_HOME: configHome };
  execFileSync(demo.command, ["--config", userFile, "secret", "set", "key"], { env, input: shared });
  await desk.page.reload();

  await desk.go("Secrets");
  await desk.sees("The user-level file has one");
  await desk.press("Link: key");
  await desk.page.getByRole("list", { name: "Goes to" }).getByText("bench.mjs").waitFor();
  await audit(desk.page);
  await desk.answer("Link");
  await desk.sees("Linked key · Approved vault");
  await desk.sees("Linked to the user-level file");
  expect(await desk.button("Delete: key").count()).toBe(0);
  await audit(desk.page);

  await desk.press("Replace: key");
  await desk.sees("This value is shared");
  await desk.field("Value").fill(replaced);
  await desk.answer("Store in keyring");
  await expect.poll(storedValues).toContain(replaced);
  expect(storedValues()).not.toContain(shared);

  await desk.press("Unlink: key");
  await desk.answer("Unlink");
  await desk.press("Set value: key");
  await desk.field("Value").fill(own);
  await desk.answer("Store in keyring");
  await expect.poll(storedValues).toEqual(expect.arrayContaining([replaced, own]));

  await desk.menu(/^File: /, "Open the user-level file");
  await desk.button("Connect: vault").waitFor();
  await desk.go("Secrets");
  await desk.button("Delete: key").waitFor();
  expect(await desk.button("Link: key").count()).toBe(0);
});

test("the dialog shows a value's field, and stores it without a second Bearer or stray white space", async () => {
  const secret = newSecret();
  const billing = { url: "http://127.0.0.1:9/mcp", headers: { Authorization: "Bearer ${input:token}" } };
  const desk = await openDesk({ servers: { billing } });
  await desk.go("Secrets");
  await desk.press("Set value: token");
  await desk.sees("Authorization: Bearer ▒");
  await desk.field("Value").fill("Bearer ");
  expect(await desk.button("Store in keyring").isDisabled()).toBe(true);
  await desk.field("Value").fill(`Bearer ${secret}\n`);
  await desk.sees("The field has “Bearer” already");
  await desk.sees("The value ends with white space");
  await audit(desk.page);
  await desk.answer("Remove white space");
  expect(await desk.field("Value").inputValue()).toBe(`Bearer ${secret}`);
  await desk.answer("Store in keyring");
  await expect.poll(storedValues).toContain(secret);
});

test("splitting a command line gives its variables, and typing over a secret replaces its value", async () => {
  const [first, second, third] = [newSecret(), newSecret(), newSecret()];
  const desk = await openDesk();
  await desk.press("Add server");
  await desk.field("Name").fill("shop");
  await desk.field("Command").fill(`API_KEY=${first} ${bench.command} ${bench.args[0]}`);
  await desk.press("Split into variables, a command and arguments");
  await desk.sees("This looks like a credential");
  await desk.press("Keep Variable 1 value as a secret");
  await desk.press("Save");
  await desk.state("Online");
  expect(entries(desk).shop).toEqual({ ...bench, type: "stdio", env: { API_KEY: "${input:shop-api-key}" } });
  expect(storedValues()).toContain(first);

  const saved = desk.read();
  await desk.tab("Settings");
  await desk.field("Variable 1 value").fill(second);
  await desk.sees("This takes the place of the secret shop-api-key");
  await desk.press("Keep Variable 1 value as a secret");
  await desk.sees("Saving makes this the value of shop-api-key");
  await audit(desk.page);
  await desk.press("Save");
  await desk.sees(/^Saved$/);
  expect(desk.read()).toBe(saved);
  expect(await desk.field("Variable 1 value").inputValue()).toBe("${input:shop-api-key}");
  expect(storedValues()).toContain(second);
  expect(storedValues()).not.toContain(first);

  await desk.menu("More actions", "Duplicate");
  await expect.poll(() => Object.keys(entries(desk)).length).toBe(2);
  await desk.page.getByRole("heading", { name: Object.keys(entries(desk))[1], exact: true }).waitFor();
  await desk.tab("Settings");
  await desk.field("Variable 1 value").fill(third);
  await desk.press("Keep Variable 1 value as a secret");
  await desk.sees("shop-api-key keeps its value");
  await desk.press("Save");
  await expect.poll(storedValues).toEqual(expect.arrayContaining([second, third]));
});

test("the doctor's split gives a command line's variables too", async () => {
  const desk = await openDesk({ servers: { pasted: { command: `MODE=fast ${bench.command} ${bench.args[0]}` } } });
  await desk.press("Connect all");
  await desk.press("Split into command and arguments");
  await desk.sees("1 of 1 online");
  expect(entries(desk).pasted).toEqual({ ...bench, env: { MODE: "fast" } });
});
