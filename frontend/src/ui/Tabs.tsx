import { Tabs as Base } from "@base-ui/react/tabs";
import type { ReactNode } from "react";

export interface Tab<T> {
  id: T;
  label: string;
  count?: number;
  panel: ReactNode;
}

interface TabsProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  tabs: Tab<T>[];
  /** Stands at the end of the row of tabs. */
  aside?: ReactNode;
}

/** Fills the rest of a column. Only the chosen panel is mounted. */
export function Tabs<T extends string>({ label, value, onChange, tabs, aside }: TabsProps<T>): ReactNode {
  return (
    <Base.Root value={value} onValueChange={onChange} className="flex min-h-0 flex-1 flex-col">
      <div className="@container flex shrink-0 items-center justify-between gap-3 border-b px-4">
        <Base.List aria-label={label} className="flex shrink-0 gap-4 self-end">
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
        {aside}
      </div>
      <Base.Panel
        key={value}
        value={value}
        tabIndex={-1}
        className="flex min-h-0 flex-1 flex-col overflow-auto outline-none"
      >
        {tabs.find((tab) => tab.id === value)?.panel}
      </Base.Panel>
    </Base.Root>
  );
}
