import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { cleanup, fireEvent, render, screen, waitFor } from "@testing-library/react";
import { afterEach, expect, test, vi } from "vitest";
import { backend, type servers } from "../../api/backend";
import "../../locales/i18n";
import QuestionDialog from "./QuestionDialog";

afterEach(cleanup);

const properties = {
  name: { type: "string", default: "Ada" },
  tags: { type: "array", items: { type: "string" }, default: ["tea"] },
  age: { type: "integer", default: 36 },
};

/** Opens a form with those properties, and returns the spy that takes its answer. */
function ask() {
  const question = { id: "1", kind: "form", schemaJSON: JSON.stringify({ properties }), paramsJSON: "{}" };
  render(
    <QueryClientProvider client={new QueryClient()}>
      <QuestionDialog question={question as servers.Question} more={0} />
    </QueryClientProvider>,
  );
  return vi.spyOn(backend, "Answer").mockClear().mockResolvedValue();
}

const type = (label: string, value: string) => fireEvent.change(screen.getByLabelText(label), { target: { value } });
const pressEnter = () => fireEvent.keyDown(screen.getByLabelText("name"), { key: "Enter" });

test("an emptied field is sent empty and not as its default, and Enter sends", async () => {
  const answer = ask();
  type("name", "");
  fireEvent.click(screen.getByLabelText("Remove tags[0]"));
  expect(screen.queryByPlaceholderText("Not sent")).toBeNull();
  pressEnter();
  const content = '{"name":"","tags":[],"age":36}';
  await waitFor(() => expect(answer).toHaveBeenCalledWith("1", { action: "accept", content }));
});

test("a problem stays beside its field until that field is corrected", () => {
  const answer = ask();
  type("age", "");
  pressEnter();
  type("name", "Grace");
  expect(screen.getByRole("alert").textContent).toContain("Enter a number");
  type("age", "85");
  expect(screen.queryByRole("alert")).toBeNull();
  expect(answer).not.toHaveBeenCalled();
});
