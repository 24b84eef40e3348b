import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { test } from "vitest";
import { inFrontend } from "./programs";

test("the main job works in the production window, and SIGTERM ends it with its servers", async () => {
  await promisify(execFile)("/usr/bin/python3", ["-B", inFrontend("e2e/window/main_job.py")]);
});
