import { Plus, X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "./Button";

interface RowListProps<Item> {
  items: Item[];
  onChange: (items: Item[]) => void;
  /** Names a row, counted from 1. */
  label: (number: number) => string;
  row: (item: Item, at: { index: number; label: string; set: (item: Item) => void }) => ReactNode;
}

/** Rows of fields, each of which can be removed. */
export function RowList<Item>({ items, onChange, label, row }: RowListProps<Item>): ReactNode {
  const { t } = useTranslation();
  return items.map((item, index) => (
    <div key={index} className="flex items-start gap-1.5">
      <div className="min-w-0 flex-1">
        {row(item, { index, label: label(index + 1), set: (next) => onChange(items.with(index, next)) })}
      </div>
      <IconButton
        className="mt-[3px]"
        label={t("common.remove", { label: label(index + 1) })}
        onClick={() => onChange(items.toSpliced(index, 1))}
      >
        <X />
      </IconButton>
    </div>
  ));
}

interface AddButtonProps {
  text: string;
  /** Tells apart buttons with the same text. */
  of?: string;
  onAdd: () => void;
}

/** Adds fields to its form, and gives the first of them the focus. */
export function AddButton({ text, of, onAdd }: AddButtonProps): ReactNode {
  const { t } = useTranslation();
  const focusNew = useRef<() => void>(undefined);
  // It is a cleanup because adding may take the button away. The new fields are drawn right after.
  useLayoutEffect(() => () => {
    if (focusNew.current) queueMicrotask(focusNew.current);
    focusNew.current = undefined;
  });
  return (
    <Button
      look="link"
      aria-label={of && t("common.actionOn", { action: text, name: of })}
      onClick={({ currentTarget: { form } }) => {
        const fields = () => [...(form?.querySelectorAll<HTMLElement>("input, textarea") ?? [])];
        const before = new Set(fields());
        focusNew.current = () =>
          fields()
            .find((field) => !before.has(field))
            ?.focus();
        onAdd();
      }}
    >
      <Plus />
      {text}
    </Button>
  );
}
