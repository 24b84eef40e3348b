import { cleanup, fireEvent, render, screen } from "@testing-library/react";
import { afterEach, expect, test } from "vitest";
import "../locales/i18n";
import { Description } from "./Description";

afterEach(cleanup);

test("a description keeps the characters that Markdown would take", () => {
  const text = "# Use '*.ext' or '**/*.ext'";
  expect(render(<Description text={text} />).container.textContent).toBe(text);
});

test("a long description is folded, and a button shows the rest", () => {
  render(<Description text={"one\ntwo\nthree\nfour"} />);
  expect(screen.getByText(/four/).className).toContain("line-clamp");
  fireEvent.click(screen.getByText("Show more"));
  expect(screen.getByText(/four/).className).not.toContain("line-clamp");
});
