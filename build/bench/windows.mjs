// The production window, beside an empty Wails window. It is watched through the screen's pixels, which costs it nothing.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { compare, comparison, heading, inTurns, round, row, usage } from "./figures.mjs";
import { inChromium, withChromium } from "./pages.mjs";
import { inRepo, place, start, stdio, until } from "./setting.mjs";

const app = inRepo("build/bin/mcpdesk-app");

async function withScreen(use) {
  const { folder } = place({});
  const xvfb = start(["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", folder, "-screen", "0", "1360x840x24"]);
  const display = `:${String(await once(xvfb.stdout, "data")).trim()}`;
  const file = openSync(join(folder, "Xvfb_screen0"));
  const read = (offset, length) => {
    const bytes = Buffer.alloc(length);
    readSync(file, bytes, 0, length, offset);
    return bytes;
  };
  // The file is in the XWD format: a header, a colour map, then rows of four bytes a pixel.
  const header = read(0, 100);
  const [first, stride] = [header.readUInt32BE(0) + 12 * header.readUInt32BE(76), header.readUInt32BE(48)];
  /** Whether there are dark letters on a light ground where the first server's name stands. */
  function hasText() {
    const rows = read(first + 200 * stride, 20 * stride);
    let dark = 0;
    for (let y = 0; y < 20; y++) for (let x = 36; x < 136; x++) dark += rows[y * stride + x * 4 + 1] < 110;
    return dark > 20 && dark < 1000;
  }
  async function open(program, at) {
    await until("an empty screen", () => !hasText());
    const env = { ...at.env, DISPLAY: display };
    const began = performance.now();
    const child = start([program], env, "ignore");
    await until("the window", hasText, 3);
    const launch = performance.now() - began;
    /** Runs what the palette finds first. */
    async function command(words) {
      await sleep(1500);
      for (const keys of [
        ["mousemove", "700", "600", "click", "1", "key", "ctrl+k"],
        ["type", words],
        ["key", "Return"],
      ]) {
        execFileSync("xdotool", keys, { env });
        await sleep(900);
      }
    }
    return { child, launch, command };
  }
  try {
    await use(open);
  } finally {
    closeSync(file);
    await xvfb.stop();
  }
}

export function launch() {
  return withScreen(async (open) => {
    const once = (program) => async () => {
      const { child, launch } = await open(program, place({ subject: stdio() }));
      await child.stop();
      return { launch };
    };
    const empty = inRepo("build/tools/bench-empty");
    const times = await withChromium((browser) =>
      inTurns(7, { ours: once(app), empty: once(empty), theirs: () => inChromium(browser, "Inspector") }),
    );
    comparison("The production window");
    compare("Launch to the list of servers", "ms", times.ours.launch, "Inspector", times.theirs.launch);
    compare("Launch to the list of servers", "ms", times.ours.launch, "an empty window", times.empty.launch);

    const atRest = (program) => async () => {
      const probes = join(place({}).folder, "probes");
      const { child, command } = await open(program, place({ subject: stdio("-probes", probes) }));
      if (program === app) {
        await command("subject");
        await until("the server to be connected", () => existsSync(probes));
      }
      await sleep(15_000);
      const figures = usage(child.pid);
      await child.stop();
      return figures;
    };
    const rest = await inTurns(1, { ours: atRest(app), empty: atRest(empty) });
    compare("Memory at rest, on one server's tools", "MiB", rest.ours.memory, "an empty window", rest.empty.memory);
    compare("Of that, the main process", "MiB", rest.ours.mainMemory, "an empty window", rest.empty.mainMemory);
  });
}

export function crowd() {
  return withScreen(async (open) => {
    const probes = join(place({}).folder, "probes");
    const entry = (n) => [`s${n}`, n % 10 ? stdio("-probes", probes) : stdio("-hung")];
    const { child, command } = await open(
      app,
      place(Object.fromEntries(Array.from({ length: 200 }, (_, n) => entry(n)))),
    );
    await command("Connect all");
    await sleep(40_000);
    const [before, seconds] = [usage(child.pid), 60];
    await sleep(seconds * 1000);
    const after = usage(child.pid);
    await child.stop();
    const pings = readFileSync(probes, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(" ").map(Number));
    const byServer = Object.values(Object.groupBy(pings, ([pid]) => pid));
    const gaps = byServer.flatMap((own) => own.slice(1).map(([, at], i) => at - own[i][1]));
    heading(
      "200 connected servers, 20 of them hung, on the Overview",
      "Probed",
      "Longest gap",
      "CPU at rest",
      "Memory",
    );
    const share = (of) => round((after[of] - before[of]) / seconds / 10);
    row(
      `${byServer.length} of 180`,
      `${Math.max(...gaps) / 1000} s`,
      `${share("cpu")}% of a core, ${share("mainCPU")}% in the main process`,
      `${round(after.memory)} MiB`,
    );
  });
}
