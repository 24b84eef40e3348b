import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { openDesk, openServer } from "./desk";
import { bench, demo } from "./programs";

test("the traffic drawer keeps up with a burst, filters, outlasts a crash, and rests while closed", async () => {
  const desk = await openServer(bench);
  const fetches = await desk.countCalls("Traffic");
  await desk.call("mirror", { count: "18446744073709551613" });
  await desk.result("received");
  expect(await fetches()).toBe(0);

  await desk.page.keyboard.press("ControlOrMeta+j");
  await desk.event(/Sent tools\/call/).click();
  await desk.page.getByRole("region", { name: "Event" }).getByText("18446744073709551613").waitFor();
  await desk.press("Copy the event");
  await expect.poll(desk.clipboard).toContain('"count":18446744073709551613');
  await desk.press("Close");

  await desk.press("Follow");
  await desk.call("chatter");
  await desk.event(/note 10000$/).waitFor();
  expect(await desk.page.getByRole("list", { name: "Events" }).getByRole("listitem").count()).toBeLessThan(60);
  await desk.event(/note 10000$/).hover();
  await desk.page.mouse.wheel(0, -1_000_000);
  await desk.event(/Sent initialize/).waitFor();
  expect(await desk.button("Follow").getAttribute("aria-pressed")).toBe("false");

  await desk.call("crash");
  await desk.result("Outcome unknown");
  await desk.tab("Server log");
  await desk.field("Filter traffic").fill("exit status");
  await desk.event(/exit status 7/).waitFor();
  await desk.press("Clear traffic");
  await desk.sees("No event matches");
});

test("the history shows a request whole, opens it in the workbench, sees other programs, and clears", async () => {
  const desk = await openDesk({ servers: { demo } });
  const requests = desk.page.getByRole("list", { name: "Requests" });
  await desk.go("History");
  await desk.sees("No calls yet");
  await desk.go("demo");
  await desk.call("echo", { message: "for the record" });
  await desk.result("for the record");
  await desk.press("Reset the arguments");
  await desk.call("fail");
  await desk.result("Tool error");

  await desk.go("History");
  await desk.field("Filter history").fill("for the record");
  await desk.result("for the record");
  const record = desk.page.getByRole("region", { name: "Request", exact: true });
  await record.getByText("Record", { exact: true }).click();
  await record.getByText("trace_id").waitFor();
  expect(await record.getByRole("term").count()).toBe(10);
  await desk.menu("Copy as", /command/i);
  await expect.poll(desk.clipboard).toContain("for the record");
  await desk.tab("Timeline");
  await desk.page
    .getByRole("list", { name: "Timeline" })
    .getByRole("button", { name: /Sent tools\/call/ })
    .click();
  await desk.page.getByRole("region", { name: "Event" }).getByText('"for the record"').waitFor();
  await desk.press("Open in the workbench");
  expect(await desk.field("message").inputValue()).toBe("for the record");

  await desk.go("History");
  await desk.field("Filter history").fill("");
  await desk.press("Errors only");
  await desk.sees(/^1 request$/);
  await requests.getByText("Tool error").waitFor();
  await desk.press("Errors only");
  const env = { ...process.env, XDG_CONFIG_HOME: dirname(dirname(desk.file)) };
  execFileSync(demo.command, ["--config", desk.file, "call", "demo", "list_orders"], { env });
  await desk.page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await requests.getByText("list_orders").click();
  await desk.sees("from the command line");

  await desk.press("Clear…");
  await desk.answer("Clear history");
  await desk.press("Show all requests");
  await desk.sees("No requests yet");
  await desk.go("demo");
  await desk.sees("No result yet");
  expect(await desk.field("message").inputValue()).toBe("");
});
