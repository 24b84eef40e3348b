import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { openDesk, openServer } from "./desk";
import { bench, browser, inFrontend } from "./programs";
import { serveGuarded } from "./servers/guarded";
import { expectNoTrace } from "./trace";

test("the doctor names the stage and mends a command line and a missing variable", async () => {
  const script = `process.env.DATABASE_URL ? import(${JSON.stringify(inFrontend("e2e/servers/bench.mjs"))}) : (console.error("DATABASE_URL is not set"), process.exit(1))`;
  const desk = await openDesk({
    servers: { pasted: { command: `${bench.command} ${bench.args[0]}` }, reports: { ...bench, args: ["-e", script] } },
  });
  await desk.sees("0 of 2 online");
  const diagnoses = await desk.countCalls("Diagnose");
  await desk.press("Connect all");
  const card = desk.page.getByRole("region", { name: "reports is not connected" });
  await card.getByRole("listitem").filter({ hasText: "Start" }).getByRole("img", { name: "Failed" }).waitFor();
  await card.getByRole("button", { name: "Copy report" }).click();
  await expect.poll(desk.clipboard).toContain("DATABASE_URL");

  await desk.button("Split into command and arguments").waitFor();
  await desk.go("Secrets");
  await desk.sees("No secrets yet");
  await desk.go("Overview");
  await card.getByRole("list", { name: "Stages" }).waitFor();
  expect(await diagnoses()).toBe(2);

  await desk.press("Split into command and arguments");
  await desk.sees("1 of 2 online");
  await desk.press("Add DATABASE_URL");
  await desk.field("Value").fill("postgres://planted-in-the-dialog");
  await desk.answer("Store in keyring");
  await desk.sees("2 of 2 online");

  await desk.go("reports");
  await desk.menu("More actions", "Diagnose");
  await desk.sees("reports passes every stage");
  await expectNoTrace(desk, "planted-in-the-dialog");
});

test("only a click signs in; it can be cancelled, is asked for again by a call, and can be undone", async () => {
  const guarded = await serveGuarded();
  const desk = await openDesk({ servers: { tickets: { url: `${guarded.origin}/mcp` } }, env: browser });
  await desk.go("tickets");
  await desk.answer("Cancel");
  await desk.state("Needs sign-in");
  expect(guarded.visits).toBe(0);

  guarded.stalls = true;
  await desk.press("Sign in");
  await desk.press("Copy the address");
  await expect.poll(desk.clipboard).toContain(`${guarded.origin}/authorize?`);
  await expect.poll(() => guarded.visits).toBe(1);
  await desk.answer("Cancel");

  guarded.stalls = false;
  await desk.press("Sign in");
  await desk.state("Online");
  await desk.sees("signed in");
  guarded.revoke();
  await desk.call("whoami");
  await desk.page.getByRole("region", { name: "Result" }).getByRole("button", { name: "Sign in" }).click();
  await expect.poll(() => guarded.tokens).toHaveLength(2);
  await desk.page.getByRole("dialog").waitFor({ state: "detached" });
  await desk.press("Run");
  await desk.result("you are Ada");

  await desk.press("Traffic");
  await desk.page.getByRole("radio", { name: "HTTP" }).click();
  await desk.event(/tools\/call.*200/).click();
  await desk.page.getByRole("region", { name: "Request headers" }).getByText("Authorization").waitFor();
  expect(await desk.page.content()).not.toContain(guarded.tokens[1]);

  await desk.menu("More actions", "Sign out");
  await desk.sees("Its tokens are deleted here, but were not revoked at the issuer.");
  await desk.state("Idle");
  await desk.press("Connect");
  await desk.sees("Sign in to tickets");
  await expectNoTrace(desk, guarded.tokens[1]);
});

test("the doctor looks again when the user comes back from installing the program", async () => {
  const desk = await openDesk({ servers: { late: { command: "./late-server" } } });
  await desk.press("Connect all");
  await desk.page.getByRole("list", { name: "Stages" }).waitFor();
  writeFileSync(join(dirname(desk.file), "late-server"), "#!/bin/sh\n", { mode: 0o755 });
  await desk.page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await desk.sees("The program is there now.");
});

test("a crash keeps its cause after the restart", async () => {
  const script = `process.on("SIGUSR2", () => { throw new Error("out of tea") }); import(${JSON.stringify(inFrontend("e2e/servers/bench.mjs"))})`;
  const desk = await openServer({ ...bench, args: ["-e", script] });
  await desk.tab("Health");
  const pid = desk.page.getByRole("definition").last();
  await expect.poll(() => pid.innerText()).toMatch(/^\d+$/);
  process.kill(Number(await pid.innerText()), "SIGUSR2");
  const crash = desk.page.getByRole("region", { name: /ended by itself/ });
  await crash.getByText("Error: out of tea").waitFor();
  await desk.state("Online");
  await desk.tab("Tools");
  await desk.page.getByRole("status").getByText("Error: out of tea").waitFor();
  await desk.press("Dismiss");
  await desk.page.getByText("ended by itself").waitFor({ state: "detached" });
});
