// Has the mcpdesk named by the first argument sign in, renew and sign out at a provider that is not ours.
// Each test goes on from where the one before it has ended.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { serve } from "./serve.mjs";

assert.ok(process.env.MCPDESK_SCRATCH_DESKTOP, "this writes to the keyring, so run it with make test-provider");

const program = resolve(process.argv[2]);
const browser = fileURLToPath(new URL("browser.mjs", import.meta.url));
const rounds = 3;
const provider = await serve();
// This is all that the commands have printed.
let printed = "";

// mcpdesk runs a command, and returns what it has printed. It throws if the command fails.
async function mcpdesk(args, variables = {}) {
  // The limit only ends a command that hangs.
  const options = { cwd: homedir(), env: { ...process.env, ...variables }, timeout: 120_000 };
  const { stdout, stderr } = await promisify(execFile)(program, args, options);
  const output = stdout + stderr;
  printed += output;
  return output.trim();
}

function login(name, user) {
  return mcpdesk(["login", name], { BROWSER: `"${process.execPath}" "${browser}" ${user}` });
}

function whoami(name) {
  return mcpdesk(["call", name, "whoami"]);
}

// launch connects the SDK's client to the launcher until the test ends, and returns a function that calls whoami.
async function launch(t, name) {
  const client = new Client({ name: "test", version: "1.0.0" });
  t.after(() => client.close());
  const command = { command: program, args: ["run", name], cwd: homedir(), env: process.env };
  await client.connect(new StdioClientTransport(command));
  return async () => {
    const result = await client.callTool({ name: "whoami" });
    return result.content[0].text;
  };
}

function newestTokens(user) {
  return provider.issued.findLast((answer) => answer.user === user);
}

async function isActive(token) {
  const about = await provider.introspect(token);
  return about.active;
}

// checkRenewals ends Alice's access token again and again. Each time, all callers call at once.
async function checkRenewals(callers) {
  for (let round = 0; round < rounds; round++) {
    const old = newestTokens("alice");
    await provider.endAccessTokens();
    const users = await Promise.all(callers.map((call) => call()));
    assert.deepEqual(new Set(users), new Set(["alice"]));
    const renewed = newestTokens("alice");
    assert.equal(renewed.grantType, "refresh_token");
    assert.equal(await isActive(old.refresh_token), false, "the old refresh token should be spent");
    assert.equal(await isActive(renewed.refresh_token), true, "the new refresh token should be valid");
  }
}

function checkNoTokenIn(text, place) {
  for (const answer of provider.issued) {
    for (const kind of ["access_token", "refresh_token", "id_token"]) {
      assert.ok(!text.includes(answer[kind]), `${place} should hold no ${kind}`);
    }
  }
}

// A refresh token that is sent twice would be among the refusals.
afterEach(() => assert.deepEqual(provider.refusals, [], "the provider should refuse no request for a token"));
after(provider.close);

test("login goes through the provider's pages, and status says who is signed in", async () => {
  await mcpdesk(["add", "work", "--url", provider.url]);
  await assert.rejects(whoami("work"), /wants a sign-in/);
  assert.match(await login("work", "alice"), /Signed in to "work" as alice/);
  const [{ signIn }] = JSON.parse(await mcpdesk(["status", "work", "--json"]));
  assert.equal(signIn.who, "alice");
  assert.equal(signIn.issuer, provider.issuer);
  assert.deepEqual(signIn.scopes, ["tools"]);
  assert.equal(signIn.renews, true);
  assert.equal(await whoami("work"), "alice");
});

test("a command renews the token", async () => {
  await checkRenewals([() => whoami("work")]);
});

test("two commands renew it at once", async () => {
  await checkRenewals([() => whoami("work"), () => whoami("work")]);
});

test("a launcher renews it", async (t) => {
  await checkRenewals([await launch(t, "work")]);
});

test("two launchers and a command renew it at once", async (t) => {
  await checkRenewals([await launch(t, "work"), await launch(t, "work"), () => whoami("work")]);
});

test("two entries of one URL are two accounts", async (t) => {
  await mcpdesk(["add", "home", "--url", provider.url]);
  await assert.rejects(whoami("home"), /wants a sign-in/);
  assert.match(await login("home", "bob"), /Signed in to "home" as bob/);
  assert.equal(await whoami("work"), "alice");
  assert.equal(await whoami("home"), "bob");
  const throughLauncher = await launch(t, "home");
  assert.equal(await throughLauncher(), "bob");
});

test("no token is in a file, or has been printed", async () => {
  await mcpdesk(["doctor", "work", "--json"]);
  checkNoTokenIn(printed, "the output");
  const entries = readdirSync(homedir(), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const hasSignIns = files.some((file) => file.endsWith("signins.json"));
  assert.ok(hasSignIns, "MCP Desk's own files should be among those searched");
  for (const file of files) {
    checkNoTokenIn(readFileSync(file, "latin1"), file);
  }
});

test("logout has the provider revoke the tokens of that entry alone", async (t) => {
  const throughLauncher = await launch(t, "work");
  assert.equal(await throughLauncher(), "alice");
  const tokens = newestTokens("alice");
  assert.equal(await isActive(tokens.refresh_token), true, "the refresh token should be valid until then");
  assert.match(await mcpdesk(["logout", "work"]), /its tokens are revoked/);
  assert.equal(await isActive(tokens.access_token), false, "the access token should be revoked");
  assert.equal(await isActive(tokens.refresh_token), false, "the refresh token should be revoked");
  await assert.rejects(whoami("work"), /wants a sign-in/);
  await assert.rejects(throughLauncher(), /sign-in/);
  assert.equal(await whoami("home"), "bob");
});
