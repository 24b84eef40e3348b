import { execFile } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { inFrontend } from "./programs";

const run = promisify(execFile);
const drive = (script: string, env = {}) =>
  run("/usr/bin/python3", ["-B", inFrontend(`e2e/window/${script}`)], { env: { ...process.env, ...env } });

test("the installed app does the main job, and SIGTERM ends it with its servers", async () => {
  const prefix = join(mkdtempSync(join(homedir(), "install-")), "my $apps");
  await run(inFrontend("../build/package/install.sh"), [inFrontend("../build/bin"), prefix]);
  const validated = await run("desktop-file-validate", [join(prefix, "share/applications/mcpdesk-app.desktop")]);
  expect(validated.stdout).toBe("");
  await drive("main_job.py", { INSTALLED_IN: join(prefix, "bin") });
});

test("the window has menus, takes files, notifies, remembers its sizes, and loses nothing to SIGKILL", async () => {
  await drive("native.py");
});
