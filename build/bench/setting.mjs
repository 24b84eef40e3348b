// The programs under measurement, and a clean place for each run of one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const inRepo = (path) => resolve(import.meta.dirname, "../..", path);
export const mcpdesk = inRepo("build/bin/mcpdesk");
export const server = inRepo("build/tools/bench-server");
export const peer = (name) => inRepo(`build/bench/node_modules/.bin/${name}`);
export const stdio = (...args) => ({ command: server, args: args.map(String) });

/** Returns a user-level servers file, which needs no approval, with the environment that makes it one. */
export function place(mcpServers) {
  const folder = mkdtempSync(join(homedir(), "bench-"));
  const file = join(folder, "mcpdesk/mcp-servers.json");
  mkdirSync(join(folder, "mcpdesk"));
  // Without "imports", mcporter would also read the files of other clients.
  writeFileSync(file, JSON.stringify({ imports: [], mcpServers }, null, 2));
  return { folder, file, env: { ...process.env, XDG_CONFIG_HOME: folder } };
}

const running = new Set();
process.on("exit", () => {
  for (const child of running) process.kill(-child.pid, "SIGKILL");
});
process.on("SIGINT", () => process.exit(130));

/** Starts a program in a process group of its own. */
export function start([command, ...args], env, stdio = ["ignore", "pipe", "ignore"]) {
  const child = spawn(command, args, { env, stdio, detached: true });
  const exited = once(child, "exit").then(() => running.delete(child));
  running.add(child);
  child.stop = async () => {
    if (running.has(child)) process.kill(-child.pid, "SIGTERM");
    await exited;
  };
  return child;
}

let lastPort = 21000;
/** The benchmarks have a network of their own, so every port is free. */
export const nextPort = () => ++lastPort;

export async function until(what, holds, gap = 5) {
  for (const deadline = performance.now() + 120_000; !(await holds()); await sleep(gap))
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
}

export function listening(port) {
  return until(`port ${port}`, () => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect")
      .then(Boolean, () => false)
      .finally(() => socket.destroy());
  });
}

export async function serveHTTP() {
  const port = nextPort();
  const { stop } = start([server, "-http", `127.0.0.1:${port}`]);
  await listening(port);
  return { entry: { type: "http", url: `http://127.0.0.1:${port}/mcp` }, stop };
}
