import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { renameSync, rmSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openDesk } from "./desk";
import { bench, demo, everything } from "./programs";
import { expectNoTrace, keyring } from "./trace";

const needsKey = { vault: { ...bench, env: { KEY: "${input:vault-key}" } } };

test("a stdio server gets its secret from the keyring, masks it, and is seen to die", async () => {
  const secret = `planted-${randomUUID()}`;
  const script = join(homedir(), "everything.js");
  symlinkSync(everything, script);
  const desk = await openDesk();
  await desk.press("Add server");
  await desk.field("Name").fill("everything");
  await desk.field("Command").fill(process.execPath);
  await desk.press("Add argument");
  await desk.field("Argument 1").fill(script);
  await desk.press("Add variable");
  await desk.field("Variable 1 name").fill("LEDGER_TOKEN");
  await desk.field("Variable 1 value").fill(secret);
  await desk.sees("This looks like a credential");
  await desk.press("Keep Variable 1 value as a secret");
  await desk.press("Save");
  await desk.state("Online");
  expect(keyring()).toContain(secret);

  await desk.call("get-env");
  await desk.result(/"LEDGER_TOKEN": "\$\{input:/);
  expect(await desk.page.content()).not.toContain(secret);

  await desk.call("echo", { message: secret });
  await desk.result(/Echo: \$\{input:/);
  await desk.go("History");
  await desk.page.getByRole("region", { name: "Arguments" }).getByText("${input:").waitFor();
  expect(await desk.page.content()).not.toContain(secret);

  await desk.go("everything");
  await desk.tab("Health");
  const pid = desk.page.getByText("Process", { exact: true }).locator("+ dd").getByText(/^\d+$/);
  // Without its script the server cannot be restarted, so the failure stays in sight.
  rmSync(script);
  process.kill(Number(await pid.innerText()), "SIGKILL");
  await desk.state("Offline");
  await desk.sees("everything is not connected");
  await expectNoTrace(desk, secret);
});

test("connecting asks for a missing secret, which can be replaced, adopted and deleted", async () => {
  const pem = `-----BEGIN KEY-----\n${randomUUID()}\n-----END KEY-----`;
  const desk = await openDesk({ project: true, servers: needsKey });
  await desk.sees("1 missing");
  await desk.press("Review: vault");
  await desk.sees("It will receive the value of vault-key");
  await desk.answer("Approve and connect");
  await desk.page.getByRole("list", { name: "Goes to" }).getByText("bench.mjs").waitFor();
  await desk.field("Value").fill("first-value");
  await desk.answer("Store in keyring");
  await desk.sees("1 of 1 online");

  await desk.go("Secrets");
  await desk.press("Replace: vault-key");
  await desk.field("Value").fill(pem);
  await desk.answer("Store in keyring");
  await expect.poll(keyring).toContain(pem);

  await desk.app.stop();
  const file = join(dirname(desk.file), "moved.json");
  renameSync(desk.file, file);
  const moved = await openDesk({ file, env: { XDG_CONFIG_HOME: dirname(dirname(file)) } });
  await moved.go("Secrets");
  await moved.press("Review values");
  await moved.sees("vault-key goes to");
  await moved.answer("Take over");
  await moved.sees("In the keyring");

  await moved.press("Delete: vault-key");
  await moved.answer("Delete");
  await moved.sees("No value");
  await expectNoTrace(moved, pem.split("\n")[1]);
});

test("without a keyring a value is held in memory", async () => {
  const secret = `held-${randomUUID()}`;
  const desk = await openDesk({
    servers: needsKey,
    env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${homedir()}/no-bus` },
  });
  await desk.go("Secrets");
  await desk.press("Set value: vault-key");
  await desk.field("Value").fill(secret);
  await desk.answer("Hold in memory");
  await desk.sees("In memory until exit");
  await desk.go("vault");
  await desk.state("Online");

  await desk.tab("Settings");
  await desk.press("Keep Argument 1 as a secret");
  await desk.press("Save");
  await desk.sees("A value that is already in the file stays there");
  await expectNoTrace(desk, secret);
});

test("a keyring that cannot be read is named as such, and unlocking it connects the server that waits", async () => {
  const bus = join(homedir(), `bus-${randomUUID()}`);
  const desk = await openDesk({ servers: needsKey, env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${bus}` } });
  const env = { ...process.env, XDG_CONFIG_HOME: dirname(dirname(desk.file)) };
  execFileSync(demo.command, ["--config", desk.file, "secret", "set", "vault-key"], { env, input: "stored-before" });
  await desk.button(/^Secrets Needs keyring/).waitFor();
  await desk.go("vault");
  await desk.answer("Unlock");
  await desk.sees("still locked or unavailable");
  await desk.answer("Cancel");
  await desk.state("Needs keyring");

  symlinkSync(process.env.DBUS_SESSION_BUS_ADDRESS.match(/path=([^,]+)/)[1], bus);
  await desk.press("Unlock");
  await desk.state("Online");
  await desk.go("Secrets");
  await desk.press("Replace: vault-key");
  await desk.button("Store in keyring").waitFor();
  await desk.answer("Cancel");

  desk.write({ vault: bench });
  await desk.sees("Left over in the keyring");
  await desk.press("Delete: vault-key");
  await desk.answer("Delete");
  await desk.sees("No secrets yet");
  expect(keyring()).not.toContain("stored-before");
});
