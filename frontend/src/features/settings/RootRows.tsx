import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Input } from "../../ui/Input";
import { AddButton, RowList } from "../../ui/RowList";

export function RootRows({ roots, onChange }: { roots: string[]; onChange: (roots: string[]) => void }): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="space-y-1.5">
      <RowList
        items={roots}
        onChange={onChange}
        label={(number) => t("settings.roots.row", { number })}
        row={(root, { label, set }) => (
          <Input aria-label={label} placeholder={t("settings.example.roots")} value={root} onText={set} />
        )}
      />
      <p className="flex items-center gap-3 first:pt-[5px]">
        <AddButton text={t("settings.roots.add")} onAdd={() => onChange([...roots, ""])} />
        <span className="text-xs text-dim">{t("settings.roots.text")}</span>
      </p>
    </div>
  );
}
