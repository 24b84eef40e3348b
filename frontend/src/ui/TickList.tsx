import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";
import { Checkbox } from "./Checkbox";
import { Section } from "./Layout";

interface TickListProps {
  title: string;
  options: { id: string; label: string }[];
  ticked: string[];
  onChange: (ticked: string[]) => void;
}

/** A choice of any number of options. */
export function TickList({ title, options, ticked, onChange }: TickListProps): ReactNode {
  const { t } = useTranslation();
  const ids = options.map(({ id }) => id);
  const hasAll = ids.every((id) => ticked.includes(id));
  const toggleText = t(hasAll ? "common.selectNone" : "common.selectAll");
  const toggleAll = options.length > 2 && (
    <Button
      look="link"
      className="text-xs"
      aria-label={t("common.actionOn", { action: toggleText, name: title })}
      onClick={() => onChange(hasAll ? [] : ids)}
    >
      {toggleText}
    </Button>
  );
  function tick(id: string, isTicked: boolean): void {
    const others = ticked.filter((other) => other !== id);
    onChange(isTicked ? [...others, id] : others);
  }
  return (
    <Section title={title} action={toggleAll}>
      <div className="card flex max-h-28 flex-wrap gap-x-5 gap-y-1.5 overflow-auto px-3 py-2">
        {options.map(({ id, label }) => (
          <Checkbox key={id} label={label} checked={ticked.includes(id)} onChange={(isTicked) => tick(id, isTicked)} />
        ))}
      </div>
    </Section>
  );
}
