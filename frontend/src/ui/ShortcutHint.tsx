import type { ReactNode } from "react";
import { type Shortcut, shortcutLabel } from "./shortcuts";

/** Shows a button's shortcut without adding it to the button's name. */
export function ShortcutHint({ action }: { action: Shortcut }): ReactNode {
  return (
    <span aria-hidden className="text-2xs font-normal">
      {shortcutLabel(action)}
    </span>
  );
}
