import { useEffect, useEffectEvent } from "react";
import { onMenu } from "../api/backend";

const onMac = navigator.userAgent.includes("Mac");
const inDialog = "[role=dialog]";

/** Each key is pressed with Cmd on macOS and with Ctrl elsewhere. */
const shortcuts = {
  run: { key: "enter", name: "Enter" },
  save: { key: "s", name: "S" },
  palette: { key: "k", name: "K" },
  traffic: { key: "j", name: "J" },
};

export type Shortcut = keyof typeof shortcuts;

export function keyLabel(name: string): string {
  return `${onMac ? "⌘" : "Ctrl+"}${name}`;
}

export function shortcutLabel(action: Shortcut): string {
  return keyLabel(shortcuts[action].name);
}

/** Hears the menu bar while the component is mounted, except when a dialog is open. */
export function useMenu(perform: (command: string) => void): void {
  const onCommand = useEffectEvent((command: string) => {
    if (!document.activeElement?.closest(inDialog)) perform(command);
  });
  useEffect(() => onMenu(onCommand), []);
}

/** Listens while the component is mounted, except in dialogs. Where the menu bar takes the key, it comes as a command. */
export function useShortcut(action: Shortcut, perform: () => void): void {
  useMenu((command) => command === action && perform());
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(onMac ? event.metaKey : event.ctrlKey) || event.key.toLowerCase() !== shortcuts[action].key) return;
    if (event.target instanceof Element && event.target.closest(inDialog)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) perform();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown, true);
    return () => window.removeEventListener("keydown", onKeyDown, true);
  }, []);
}

function jumpToFilter(event: KeyboardEvent): void {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || !(event.target instanceof Element)) return;
  if (event.target.closest("input, textarea, select, [contenteditable], [role=dialog], [role=menu]")) return;
  const near = event.target.closest("section:has([data-filter])") ?? document;
  const filter = near.querySelector<HTMLInputElement>("[data-filter]");
  if (!filter) return;
  event.preventDefault();
  filter.focus();
  filter.select();
}

/** Outside a field, "/" moves to the filter of the section that has the focus, or else to the screen's first. */
export function useFilterKey(): void {
  useEffect(() => {
    window.addEventListener("keydown", jumpToFilter);
    return () => window.removeEventListener("keydown", jumpToFilter);
  }, []);
}
