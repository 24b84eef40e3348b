import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { actOncePerPress } from "./actOnce";
import { Button } from "./Button";

beforeAll(actOncePerPress);
afterEach(cleanup);

test.each([
  ["a plain button", {}, 1],
  ["a toggle", { "aria-pressed": false }, 2],
  ["a stepper", { "data-repeats": true }, 2],
])("a double click on %s", (_, attributes, times) => {
  const act = vi.fn();
  render(<Button {...attributes} onClick={act} />);
  fireEvent.click(screen.getByRole("button"), { detail: 1 });
  fireEvent.click(screen.getByRole("button"), { detail: 2 });
  expect(act).toHaveBeenCalledTimes(times);
});

test("the second click does not press a button that has taken the first one's place", () => {
  const act = vi.fn();
  const { rerender } = render(<Button key="first" />);
  fireEvent.click(screen.getByRole("button"), { detail: 1 });
  rerender(<Button key="next" aria-pressed onClick={act} />);
  fireEvent.click(screen.getByRole("button"), { detail: 2 });
  expect(act).not.toHaveBeenCalled();
});

test("Enter presses a button once, however long it is held", () => {
  render(<Button />);
  const goesThrough = (repeat: boolean) => fireEvent.keyDown(screen.getByRole("button"), { key: "Enter", repeat });
  expect([goesThrough(false), goesThrough(true)]).toEqual([true, false]);
});
