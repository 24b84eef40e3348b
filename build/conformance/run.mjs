// Runs the official suite's required client scenarios through the driver named by the first argument:
// once through the desk, and once as a client of the launcher.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const suite = beside("node_modules/@modelcontextprotocol/conformance/");

function check(way, revision, expected) {
  const list = readFileSync(`${suite}requirements/${revision}.yaml`, "utf8").match(/^client:\n((?: {2}- .*\n)+)/m)[1];
  const required = list.match(/(?<=- ).*/g);
  const driver = `${resolve(process.argv[2])} ${way}`;
  const command = ["client", "--command", driver, "--requirements", revision, "--timeout", "90000"];
  const run = spawnSync(process.execPath, ["--import", beside("preload.mjs"), `${suite}dist/index.js`, ...command], {
    encoding: "utf8",
    maxBuffer: 64 << 20,
  });
  // A scenario that checked nothing also gets a tick, so the checks are counted.
  const passed = required.filter((name) => new RegExp(`^✓ ${name}: [1-9]\\d* passed, 0 failed`, "m").test(run.stdout));
  if (run.status !== 0 || passed.length !== expected) {
    console.log(run.stdout, run.stderr);
    process.exitCode = 1;
  }
  console.log(`conformance ${revision}, ${way}: ${passed.length} of ${required.length} required scenarios passed`);
}

for (const way of ["desk", "launcher"]) {
  check(way, "2025-11-25", 18);
  check(way, "2026-07-28", 32);
}
