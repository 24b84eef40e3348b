import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { writeServers } from "./desk";

export const newHome = (): string => mkdtempSync(join(homedir(), "home-"));

/** Writes a client's settings, at a path under a home folder. */
export function clientFile(home: string, path: string, servers: object | string) {
  const file = join(home, path);
  writeServers(file, servers);
  const read = () => readFileSync(file, "utf8");
  const entries = () => JSON.parse(read()).mcpServers;
  return { file, read, entries, entry: (name: string) => entries()[name] };
}

/** Starts an installed entry and calls its echo tool, as Cursor would. It returns the reply. */
export async function echoThrough({ command, args, env }, message: string): Promise<string> {
  const expand = (text: string) => text.replace(/\$\{env:(\w+)\}/g, (_, name) => process.env[name] ?? "");
  const given = Object.fromEntries(Object.entries<string>(env ?? {}).map(([name, text]) => [name, expand(text)]));
  const child = spawn(command, args, { env: { PATH: process.env.PATH, HOME: homedir(), ...given } });
  const exited = once(child, "exit");
  const send = (body: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...body })}\n`);
  const clientInfo = { name: "some-editor", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } });
  let reply = "";
  for await (reply of createInterface(child.stdout)) {
    const { id } = JSON.parse(reply);
    if (id === 2) break;
    if (id !== 1) continue;
    send({ method: "notifications/initialized" });
    send({ id: 2, method: "tools/call", params: { name: "echo", arguments: { message } } });
  }
  child.stdin.end();
  await exited;
  return reply;
}
