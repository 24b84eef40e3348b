import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { config } from "../../api/backend";
import type { Problem } from "../../api/fault";
import { problemAt } from "../../locales/backend";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Input";
import { blankValue, editedRow, type Row } from "./draft";
import type { TypedOver } from "./typedOver";
import { ValueField } from "./ValueField";

interface ValueRowsProps {
  field: "args" | "env" | "headers";
  values: Row[];
  problems: Problem[];
  typedOver: Map<string, TypedOver>;
  onChange: (values: config.Value[]) => void;
}

export function ValueRows({ field, values, problems, typedOver, onChange }: ValueRowsProps): ReactNode {
  const { t } = useTranslation();
  const [added, setAdded] = useState<number>();
  const keyed = field !== "args";
  return (
    <div className="space-y-1.5">
      {values.map((value, index) => {
        const row = t(`settings.${field}.row`, { number: index + 1 });
        const set = (next: config.Value) => onChange(values.with(index, keyed ? next : editedRow(next)));
        return (
          // The count is in the key so that a revealed value never passes that state to the row taking its place.
          <div key={`${index} of ${values.length}`} className="flex items-start gap-1.5">
            {keyed && (
              <Input
                className="mono w-[32%] shrink-0"
                aria-label={t("settings.nameOf", { row })}
                placeholder={t(`settings.example.${field}`)}
                autoFocus={index === added}
                value={value.key}
                onText={(key) => set({ ...value, key })}
              />
            )}
            <ValueField
              label={keyed ? t("settings.valueOf", { row }) : row}
              placeholder={keyed ? t("secrets.value") : t(value.unfilled ? "settings.blankArgument" : "form.emptyText")}
              autoFocus={!keyed && index === added}
              value={value}
              problem={problemAt(problems, `/${field}/${index}`)}
              typedOver={typedOver.get(`/${field}/${index}`)}
              onChange={set}
            />
            <IconButton
              className="mt-[3px]"
              label={t("common.remove", { label: row })}
              onClick={() => onChange(values.toSpliced(index, 1))}
            >
              <X />
            </IconButton>
          </div>
        );
      })}
      <Button
        look="link"
        className={values.length ? "" : "mt-[5px]"}
        onClick={() => {
          setAdded(values.length);
          onChange([...values, keyed ? blankValue : editedRow(blankValue)]);
        }}
      >
        <Plus />
        {t(`settings.${field}.add`)}
      </Button>
    </div>
  );
}
