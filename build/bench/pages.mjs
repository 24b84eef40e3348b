// The page beside Inspector's in the same Chromium, and by itself in the app's webview.
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { compare, comparison, heading, inTurns, peakMemory, round, row } from "./figures.mjs";
import { inRepo, listening, nextPort, peer, place, start, stdio, until } from "./setting.mjs";

const probe = readFileSync(join(import.meta.dirname, "probe.js"), "utf8");

export async function withChromium(use) {
  const { chromium } = createRequire(inRepo("frontend/package.json"))("playwright-core");
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Starts the build that also serves its page. Its own window shows `index`, and a browser finds the page at /app/. */
async function startOurs({ folder, env }, index) {
  const [assets, port] = [join(folder, "assets"), nextPort()];
  for (const to of ["app", "."]) cpSync(inRepo("frontend/dist"), join(assets, to), { recursive: true });
  writeFileSync(join(assets, "index.html"), index);
  const settings = { ...env, assetdir: assets, devserver: `127.0.0.1:${port}` };
  const child = start([inRepo("build/bin/mcpdesk-dev")], settings, "ignore");
  await listening(port);
  return { child, url: `http://127.0.0.1:${port}/app/` };
}

async function startInspector({ file, env }) {
  const settings = { ...env, MCP_AUTO_OPEN_ENABLED: "false", HOST: "127.0.0.1" };
  const child = start([peer("mcp-inspector"), "--catalog", file], settings);
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await until("Inspector's address", () => /http:\S+\n/.test(output));
  return { child, url: output.match(/http:\S+/)[0] };
}

const subject = (work, size) => place({ subject: stdio("-tools", work === "list" ? size : 0) });

/** Returns a work's figures, with `launch`: the time from starting the program to its list of servers. */
export async function inChromium(browser, name, work, size) {
  const at = subject(work, size);
  const page = await browser.newPage({ viewport: { width: 1360, height: 840 } });
  await page.addInitScript(probe);
  const began = performance.now();
  const { child, url } = await (name === "ours" ? startOurs(at, "<html><head></head></html>") : startInspector(at));
  await page.goto(url, { waitUntil: "commit" });
  await page.evaluate((name) => globalThis.probe(name), name);
  const launch = performance.now() - began;
  // What is left of starting is not part of the work.
  await page.waitForTimeout(work ? 1500 : 0);
  const figures = await page.evaluate((args) => globalThis.probe(...args), [name, work, size]);
  await page.close();
  await child.stop();
  return { ...figures, launch };
}

export function pages() {
  return withChromium(async (browser) => {
    comparison("The page, in Chromium");
    for (const [work, size, labels] of [
      ["echo", 0, { time: "Click to painted echo" }],
      ["list", 2000, { time: "2,000 tools: connect to list", key: "2,000 tools: a filter keystroke" }],
      ["big", 10e6, { time: "A 10 MB result: on screen", pause: "A 10 MB result: longest pause" }],
      ["burst", 10_000, { pause: "10,000 notifications: longest pause", kept: "10,000 notifications: kept" }],
    ]) {
      const contender = (name) => () => inChromium(browser, name, work, size);
      const { ours, theirs } = await inTurns(3, { ours: contender("ours"), theirs: contender("Inspector") });
      for (const [key, label] of Object.entries(labels))
        if (key === "kept") row(label, round(ours.kept), `Inspector: ${round(theirs.kept)}`, "");
        else compare(label, "ms", ours[key], "Inspector", theirs[key]);
    }
  });
}

/** Nothing can drive the webview from outside, so its page carries the probe and posts what it finds. */
async function inWebview(work, size) {
  const inbox = createServer().listen(nextPort(), "127.0.0.1");
  await once(inbox, "listening");
  const script = `${probe}
    new Promise((done) => setTimeout(done, 2500)).then(() => probe("ours", "${work}", ${size}))
      .catch((error) => ({ error: String(error) }))
      .then((figures) => fetch("http://127.0.0.1:${inbox.address().port}", { method: "POST", mode: "no-cors", body: JSON.stringify(figures) }));`;
  const index = readFileSync(inRepo("frontend/dist/index.html"), "utf8")
    .replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, "")
    .replace("</head>", () => `<script>${script}</script></head>`);
  const posted = once(inbox, "request", { signal: AbortSignal.timeout(180_000) });
  const { child } = await startOurs(subject(work, size), index);
  const [request, response] = await posted;
  const figures = { ...(await json(request)), memory: peakMemory(child.pid) };
  response.end();
  await child.stop();
  inbox.close();
  if (figures.error) throw new Error(figures.error);
  return figures;
}

export async function webview() {
  heading("The page, in the app's webview", "Work", "Time", "Longest pause", "Peak memory of the main process");
  for (const [label, work, size] of [
    ["Click to painted echo", "echo", 0],
    ["2,000 tools: connect to list", "list", 2000],
    ["20,000 tools: connect to list", "list", 20_000],
    ["A 10 MB result", "big", 10e6],
    ["A 50 MB result", "big", 50e6],
    ["10,000 notifications", "burst", 10_000],
  ]) {
    const { time, pause, key, memory } = (await inTurns(3, { ours: () => inWebview(work, size) })).ours;
    const keystroke = key ? `; a keystroke ${round(key)} ms` : "";
    row(label, `${round(time)} ms${keystroke}`, `${round(pause)} ms`, `${round(memory)} MiB`);
  }
}
