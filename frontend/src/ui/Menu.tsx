import { Menu as Base } from "@base-ui/react/menu";
import type { ReactElement, ReactNode } from "react";

export interface MenuItem {
  label: string;
  icon: ReactNode;
  onSelect: () => void;
  /** Stands after the label, and tells apart items with the same one. */
  note?: string;
  danger?: boolean;
}

interface MenuProps {
  trigger: ReactElement;
  align: "start" | "end";
  items: (MenuItem | false)[];
  /** Stands under the items. */
  note?: string;
}

export default function Menu({ trigger, align, items, note }: MenuProps): ReactNode {
  return (
    <Base.Root>
      <Base.Trigger render={trigger} />
      <Base.Portal>
        <Base.Positioner align={align} sideOffset={4}>
          <Base.Popup className="min-w-48 rounded-lg border border-edge bg-bg p-1 shadow-lg outline-none">
            {items
              .filter((item) => item !== false)
              .map((item) => (
                <Base.Item
                  key={item.label + item.note}
                  onClick={item.onSelect}
                  className={`row h-[30px] cursor-default data-highlighted:bg-sel ${item.danger ? "text-bad" : ""}`}
                >
                  {item.icon}
                  {item.label}
                  {item.note && <span className="max-w-64 truncate text-xs text-dim">{item.note}</span>}
                </Base.Item>
              ))}
            {note && (
              <p className="mt-1 max-w-80 border-t px-2 pt-1.5 pb-1 font-mono text-2xs wrap-anywhere text-dim">
                {note}
              </p>
            )}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}
