import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import type { runs } from "../../api/backend";
import { Unrecorded } from "./Unrecorded";

function noteFor(outcome: string): string | null {
  const past = { request: { origin: "launcher editor", outcome }, run: { bytes: 0 } } as runs.Past;
  return render(<Unrecorded past={past} servers={[]} />).container.textContent;
}

test("a refusal is not blamed on recording being off", () => {
  expect(noteFor("success")).not.toBe("");
  expect(noteFor("refused")).toBe("");
});
