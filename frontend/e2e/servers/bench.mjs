// A stdio server with one tool for each thing that a call can come to. It writes its JSON by hand, so digits are exact.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const write = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const text = (words) => ({ content: [{ type: "text", text: words }] });
const count = { type: "object", properties: { count: { type: "integer", minimum: 1 } }, required: ["count"] };

const tools = {
  mirror: { inputSchema: count, run: (_, line) => ({ result: text(`received ${line}`) }) },
  wipe: { annotations: { destructiveHint: true }, run: () => ({ result: text(`wiped ${++wipes} time`) }) },
  wait: {
    run: ({ _meta }) =>
      write({
        method: "notifications/progress",
        params: { progressToken: _meta.progressToken, progress: 1, total: 4, message: "warming up" },
      }) && undefined,
  },
  complain: { description: "查询库存数量", run: () => ({ result: { ...text("out of stock"), isError: true } }) },
  refuse: { run: () => ({ error: { code: -32042, message: "not today" } }) },
  crash: { run: () => process.exit(7) },
  nothing: { run: () => ({ result: { content: [] } }) },
  novel: { run: () => ({ result: { content: [{ type: "hologram", depth: 3 }] } }) },
  defer: { run: () => ({ result: { task: { taskId: "7", status: "working" } } }) },
  report: {
    run: () => ({
      result: {
        content: [
          ...text("# Harvest\n\n**Good** year. ![chart](http://127.0.0.1:9/chart.png)").content,
          ...text('{"crates":[18446744073709551613,2],"sealed":true}').content,
          {
            type: "audio",
            mimeType: "audio/wav",
            data: "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=",
          },
        ],
      },
    }),
  },
  chatter: {
    run: () => {
      for (let n = 1; n <= 10_000; n++)
        write({ method: "notifications/message", params: { level: "info", data: `note ${n}` } });
      return { result: text("said it all") };
    },
  },
  crowd: {
    run: () => ({ result: { content: Array.from({ length: 5000 }, (_, n) => text(`block ${n + 1}`).content[0]) } }),
  },
  flood: { run: () => ({ result: text(Array.from({ length: 1_000_100 }, (_, n) => `line ${n + 1}`).join("\n")) }) },
};
const cases = JSON.parse(readFileSync(new URL("../../src/schema/form/cases.json", import.meta.url)));
for (const [name, inputSchema] of Object.entries(cases)) tools[name] = { inputSchema, run: tools.mirror.run };
for (let n = 1; n <= 2000; n++) tools[`spare_${n}`] = {};
let wipes = 0;
// A file given as the argument says what to list in their place, so that a test can change it.
const listed = () => (process.argv[2] ? JSON.parse(readFileSync(process.argv[2])) : tools);

const methods = {
  initialize: ({ protocolVersion }) => ({
    result: { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "bench", version: "1" } },
  }),
  ping: () => ({ result: {} }),
  "tools/list": () => ({
    result: {
      tools: Object.entries(listed()).map(([name, tool]) => ({ name, inputSchema: { type: "object" }, ...tool })),
    },
  }),
  "tools/call": (params, line) => tools[params.name].run(params, line),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply =
    method in methods ? methods[method](params, line) : { error: { code: -32601, message: "no such method" } };
  if (reply) write({ id, ...reply });
}
