import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { fireEvent, renderHook } from "@testing-library/react";
import type { ReactNode } from "react";
import { expect, test, vi } from "vitest";
import { en } from "../locales/en";
import "../locales/i18n";
import { Toasts } from "../ui/Toasts";
import menuBar from "./menuBar.json";
import { shortcutIDs, shortcuts, useMenuAndKeys } from "./shortcuts";
import { useActions } from "./useActions";

vi.mock("../api/backend", () => ({ onMenu: () => () => {} }));

const menuIDs = Object.values(menuBar).flat(2);

function wrapper({ children }: { children: ReactNode }): ReactNode {
  return (
    <QueryClientProvider client={new QueryClient()}>
      <Toasts>{children}</Toasts>
    </QueryClientProvider>
  );
}

test("every menu item and every key is an action of the table, except Quit, which Go performs", () => {
  const actions = renderHook(useActions, { wrapper }).result.current;
  const unknown = new Set([...menuIDs, ...shortcutIDs].filter((id) => !(id in actions)));
  expect([...unknown]).toEqual(["quit"]);
});

test("every menu and every item has a label, and no label is left over", () => {
  expect(Object.keys(en.system.menus).sort()).toEqual(Object.keys(menuBar).sort());
  expect(Object.keys(en.system.menuItems).sort()).toEqual(menuIDs.toSorted());
});

test("every key is used once, and is heard by the page or by the menu bar", () => {
  const keys = shortcutIDs.map((id) => shortcuts[id].key);
  expect(keys).toEqual([...new Set(keys)]);
  const unheard = shortcutIDs.filter((id) => !shortcuts[id].inPage && !menuIDs.includes(id));
  expect(unheard).toEqual([]);
});

test("the page hears its own keys, and leaves the others to the menu bar", () => {
  const performed: string[] = [];
  const { unmount } = renderHook(() => useMenuAndKeys((id) => () => performed.push(id)));
  for (const key of ["k", "Enter", "n", "1", "/"]) fireEvent.keyDown(document.body, { key, ctrlKey: true });
  fireEvent.keyDown(document.body, { key: "j" });
  unmount();
  expect(performed).toEqual(["palette", "run"]);
});
