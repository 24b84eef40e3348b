import { expect, test } from "vitest";
import { StateWatch } from "./stateWatch";

test.each([
  ["a failure while away is told", "online connecting offline", "- - down"],
  ["one in sight is only announced", "online offline*", "- changed"],
  ["a server that never came up did not go down", "idle connecting offline", "- - changed"],
  ["a disconnection is no failure", "online idle", "- changed"],
  ["a lapsed sign-in is one", "degraded blocked", "- down"],
  ["repeated failures are told once", "online offline online offline", "- down changed changed"],
  ["and again after the user has looked", "online offline online* offline", "- down changed down"],
])("%s", (_, states, expected) => {
  const watch = new StateWatch();
  const news = states.split(" ").map((state) => {
    const { changed, down } = watch.see([{ name: "s", state: state.replace("*", "") }], state.endsWith("*"));
    return down.length ? "down" : changed.length ? "changed" : "-";
  });
  expect(news.join(" ")).toBe(expected);
});
