import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect } from "vitest";
import type { Desk } from "./desk";

/** Everything that the app has stored there. */
export const keyring = () =>
  spawnSync("secret-tool", ["search", "--all", "service", "mcpdesk"], { encoding: "utf8" }).stdout;

/** Stops the app, then looks for the secret in its output and in every file under the scratch home. */
export async function expectNoTrace(desk: Desk, secret: string): Promise<void> {
  expect(await desk.page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
  await desk.app.stop();
  expect(desk.app.output()).not.toContain(secret);
  const files = readdirSync(homedir(), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(files).toContain(desk.file);
  expect(files.filter((file) => contents(file).includes(secret))).toEqual([]);
}

/** A cache may drop a file between listing and reading. */
function contents(file: string): Buffer | string {
  try {
    return readFileSync(file);
  } catch (error) {
    if (error.code === "ENOENT") return "";
    throw error;
  }
}
