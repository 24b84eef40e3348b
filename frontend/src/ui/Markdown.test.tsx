import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import "../locales/i18n";
import Markdown from "./Markdown";

test("a server's Markdown yields no HTML, image or live link", () => {
  const text =
    "<b>bold</b> ![a cat](http://localhost/cat.png) [run](javascript:void) [file](file:///x) [docs](http://localhost/docs)";
  const { container, getAllByRole } = render(<Markdown text={text} />);
  expect(container.querySelector("b, img, a")).toBeNull();
  expect(container.textContent).toBe("<b>bold</b> a cat run file docs");
  expect(getAllByRole("button").map((link) => link.title)).toEqual(["http://localhost/docs"]);
});

test("a table is drawn as one, and its cells are as inert", () => {
  const { getAllByRole } = render(<Markdown text={"| tea | cents |\n|---|--:|\n| <i>assam</i> | 450 |"} />);
  expect(getAllByRole("cell").map((cell) => cell.textContent)).toEqual(["<i>assam</i>", "450"]);
});
