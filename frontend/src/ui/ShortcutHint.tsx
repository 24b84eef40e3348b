import type { ReactNode } from "react";
import { shortcutLabel } from "./shortcuts";

/** Shows a button's shortcut without adding it to the button's name. */
export function ShortcutHint({ action }: { action: Parameters<typeof shortcutLabel>[0] }): ReactNode {
  return (
    <span aria-hidden className="text-2xs font-normal">
      {shortcutLabel(action)}
    </span>
  );
}
