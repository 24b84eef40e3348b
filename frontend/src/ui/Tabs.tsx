import { Tabs as Base } from "@base-ui/react/tabs";
import type { ReactNode } from "react";

interface TabsProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  tabs: { id: T; label: string; count?: number; panel: ReactNode }[];
}

/** Fills the rest of a column. Only the chosen panel is mounted. */
export function Tabs<T extends string>({ label, value, onChange, tabs }: TabsProps<T>): ReactNode {
  return (
    <Base.Root value={value} onValueChange={onChange} className="flex min-h-0 flex-1 flex-col">
      <Base.List aria-label={label} className="flex shrink-0 gap-4.5 border-b px-4">
        {tabs.map((tab) => (
          <Base.Tab
            key={tab.id}
            value={tab.id}
            className="group -mb-px border-b-2 outline-none border-transparent py-1.5 text-dim select-none hover:text-fg data-active:border-acc data-active:text-fg"
          >
            <span className="rounded-xs outline-offset-3 outline-acc group-focus-visible:outline-2">
              {tab.label}
              {tab.count ? <span className="text-xs text-dim"> {tab.count}</span> : null}
            </span>
          </Base.Tab>
        ))}
      </Base.List>
      <Base.Panel key={value} value={value} className="flex min-h-0 flex-1 flex-col overflow-auto -outline-offset-2">
        {tabs.find((tab) => tab.id === value)?.panel}
      </Base.Panel>
    </Base.Root>
  );
}
