import type { ReactNode } from "react";
import { type ShortcutID, shortcutLabel } from "./shortcuts";

/** Shows a button's shortcut without adding it to the button's name. */
export function ShortcutHint({ action }: { action: ShortcutID }): ReactNode {
  return (
    <span aria-hidden className="text-2xs font-normal">
      {shortcutLabel(action)}
    </span>
  );
}
