import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Input";

export function RootRows({ roots, onChange }: { roots: string[]; onChange: (roots: string[]) => void }): ReactNode {
  const { t } = useTranslation();
  const [added, setAdded] = useState(false);
  return (
    <div className="space-y-1.5">
      {roots.map((root, index) => {
        const label = t("settings.roots.row", { number: index + 1 });
        return (
          <div key={index} className="flex items-center gap-1.5">
            <Input
              aria-label={label}
              placeholder={t("settings.example.roots")}
              autoFocus={added}
              value={root}
              onText={(text) => onChange(roots.with(index, text))}
            />
            <IconButton label={t("common.remove", { label })} onClick={() => onChange(roots.toSpliced(index, 1))}>
              <X />
            </IconButton>
          </div>
        );
      })}
      <p className="flex items-center gap-3 first:pt-[5px]">
        <Button
          look="link"
          onClick={() => {
            setAdded(true);
            onChange([...roots, ""]);
          }}
        >
          <Plus />
          {t("settings.roots.add")}
        </Button>
        <span className="text-xs text-dim">{t("settings.roots.text")}</span>
      </p>
    </div>
  );
}
