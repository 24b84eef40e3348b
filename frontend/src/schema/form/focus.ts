import type { MouseEvent } from "react";
import { flushSync } from "react-dom";

/** Makes a button's change, and moves the focus to the first field that this has added beside it. */
export function focusing(change: () => void): (event: MouseEvent<HTMLElement>) => void {
  return ({ currentTarget: { parentElement } }) => {
    const fields = () => [...(parentElement?.querySelectorAll<HTMLElement>("input, textarea, select") ?? [])];
    const before = new Set(fields());
    flushSync(change);
    fields()
      .find((field) => !before.has(field))
      ?.focus();
  };
}
