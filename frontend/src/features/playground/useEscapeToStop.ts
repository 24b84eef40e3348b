import { useEffect, useEffectEvent } from "react";
import type { Turn } from "./useTurn";

/** Esc closes these, and is theirs while the focus is in one. */
const popups = "[role=dialog], [role=menu], [role=listbox], [role=combobox][aria-expanded=true]";

/** Has Esc stop a running turn wherever the focus is, unless something else has used the key. */
export function useEscapeToStop(turn: Turn): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "Escape" || event.repeat || event.defaultPrevented || !turn.running) return;
    if (event.target instanceof Element && event.target.closest(popups)) return;
    turn.stop();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
