import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { audit } from "./audit";
import { type Desk, openDesk } from "./desk";
import { browser } from "./programs";
import { type Guarded, serveGuarded } from "./servers/guarded";
import { expectNoTrace } from "./trace";

const who = "ada@example.com";

async function openTickets(guarded: Guarded): Promise<Desk> {
  const desk = await openDesk({ servers: { tickets: { url: `${guarded.origin}/mcp` } }, env: browser });
  await desk.go("tickets");
  return desk;
}

function step(within: Locator, name: string): Locator {
  const steps = within.getByRole("list", { name: "Sign-in steps" }).getByRole("listitem");
  return steps.filter({ has: within.page().getByText(name, { exact: true }) });
}

test("a differing issuer is refused with its steps, and the dialog's fix leads to a sign-in", async () => {
  const guarded = await serveGuarded({ issuerPath: "/tenant", who });
  const issuer = `${guarded.origin}/tenant`;
  const desk = await openTickets(guarded);
  const dialog = desk.page.getByRole("dialog");
  await desk.answer("Sign in");
  await dialog.getByRole("alert").getByText(`names another issuer, "${issuer}"`).waitFor();
  await step(dialog, "Issuer metadata").getByRole("img", { name: "Failed" }).waitFor();
  await step(dialog, "Issuer metadata").getByText(`"issuer":"${issuer}"`).waitFor();
  await step(dialog, "Token").getByRole("img", { name: "Not reached" }).waitFor();
  await dialog.getByText(`Risk: if ${issuer} is not meant for this server`).waitFor();
  expect(guarded.visits).toBe(0);
  await audit(desk.page);

  await desk.answer(`Trust the issuer ${issuer}`);
  await desk.sees("You can sign in now.");
  expect(JSON.parse(desk.read()).mcpServers.tickets.mcpdesk.oauth).toEqual({ issuer });
  await desk.answer("Sign in");
  await desk.state("Online");
  await desk.sees(`signed in as ${who} · 2 scopes · until`);

  await desk.menu("More actions", "Diagnose");
  const account = desk.page.getByRole("region", { name: "Account" });
  for (const fact of [`Signed in as ${who}`, issuer, "tickets:read tickets:write", "Expires at"])
    await account.getByText(fact).waitFor();
  const checkup = desk.page.getByRole("region", { name: "Doctor" });
  await desk.sees("Sign-in steps: 7 passed");
  expect(await step(checkup, "Token").isVisible()).toBe(false);
  await checkup.getByText("Sign-in steps").click();
  await step(checkup, "Token").getByText("Got a token").click();
  await step(checkup, "Token").getByText("grant_type=authorization_code").waitFor();
  await audit(desk.page);
  expect(await desk.page.content()).not.toContain(guarded.tokens[0]);

  await desk.press("Traffic");
  await desk.field("Filter traffic").fill("oauth/token");
  await desk.page.getByRole("radio", { name: "Logs and notes" }).click();
  await desk.event(/oauth\/token ok: got a token/).waitFor();
  await desk.page.getByRole("radio", { name: "HTTP" }).click();
  await desk.event(/oauth\/token 200/).click();
  await desk.page.getByRole("region", { name: "Event" }).getByText("access_token").waitFor();
  expect(await desk.page.content()).not.toContain(guarded.tokens[0]);
  await expectNoTrace(desk, guarded.tokens[0]);
});

test("the failure card has the hint and the fix, and follows a sign-in that fails later on", async () => {
  const guarded = await serveGuarded({ issuerPath: "/tenant" });
  const desk = await openTickets(guarded);
  const card = desk.page.getByRole("region", { name: "tickets needs you to sign in" });
  await desk.answer("Cancel");
  await card.getByText("set issuer under mcpdesk.oauth").waitFor();
  await card.getByText("Risk: if").waitFor();
  await desk.press(/^Trust the issuer/);
  await desk.answer("Cancel");
  await card.getByText("Sign-in steps: 3 passed · 4 not reached").waitFor();
  expect(await desk.button(/^Trust the issuer/).count()).toBe(0);

  guarded.denies = true;
  await desk.press("Sign in");
  await step(desk.page.getByRole("dialog"), "Authorization").getByRole("img", { name: "Failed" }).waitFor();
  await desk.answer("Cancel");
  await step(card, "Authorization").getByRole("img", { name: "Failed" }).waitFor();
  await card.getByText("Sign in again, and grant access").waitFor();
});

test("a server that wants only a key is offered a header, and no sign-in", async () => {
  const key = "planted-key-0123456789";
  const desk = await openTickets(await serveGuarded({ key }));
  await desk.sees("The server wants a key, and offers no sign-in");
  await desk.button(/Authorization/).waitFor();
  expect(await desk.button("Sign in").count()).toBe(0);
  await desk.press("More actions");
  await desk.page.getByRole("menuitem", { name: "Diagnose" }).waitFor();
  expect(await desk.page.getByRole("menuitem", { name: /^Sign/ }).count()).toBe(0);
  await desk.page.keyboard.press("Escape");

  await desk.press(/Authorization/);
  await desk.field("Value").fill(key);
  await desk.answer("Store in keyring");
  await desk.state("Online");
  await expectNoTrace(desk, key);
});

test("a refused sign-in is not called signed in, and signing out revokes it", async () => {
  const guarded = await serveGuarded({ who, revocation: 200 });
  const desk = await openTickets(guarded);
  await desk.answer("Sign in");
  await desk.state("Online");
  guarded.revoke();
  await desk.press("Reconnect");
  await desk.answer("Cancel");
  await desk.state("Needs sign-in");
  await desk.tab("Health");
  await desk.sees(`The stored sign-in of ${who} cannot be used`);
  expect(await desk.page.getByText(/signed in/i).count()).toBe(0);

  await desk.press("Sign out");
  await desk.sees("the issuer has revoked them");
  expect(guarded.revoked).toEqual(guarded.tokens);
  await desk.page.getByRole("region", { name: "Account" }).waitFor({ state: "detached" });
});

test("signing out says so when revoking fails", async () => {
  const guarded = await serveGuarded({ revocation: 503 });
  const desk = await openTickets(guarded);
  await desk.answer("Sign in");
  await desk.state("Online");
  await desk.menu("More actions", "Sign out");
  await desk.sees("its tokens were not revoked");
  await desk.page.getByRole("region", { name: "Notifications" }).getByText("503").waitFor();
  expect(guarded.revoked).toEqual(guarded.tokens);
});
