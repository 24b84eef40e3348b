import { useEffect, useEffectEvent } from "react";

const onMac = navigator.userAgent.includes("Mac");

/** Each key is pressed with Cmd on macOS and with Ctrl elsewhere. */
const shortcuts = {
  run: { key: "enter", name: "Enter" },
  save: { key: "s", name: "S" },
};

type Action = keyof typeof shortcuts;

export function shortcutLabel(action: Action): string {
  return `${onMac ? "⌘" : "Ctrl+"}${shortcuts[action].name}`;
}

/** Listens while the component is mounted, except in dialogs. */
export function useShortcut(action: Action, perform: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(onMac ? event.metaKey : event.ctrlKey) || event.key.toLowerCase() !== shortcuts[action].key) return;
    if (event.target instanceof Element && event.target.closest("[role=dialog]")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) perform();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown, true);
    return () => window.removeEventListener("keydown", onKeyDown, true);
  }, []);
}
