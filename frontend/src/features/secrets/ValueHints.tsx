import type { MouseEvent, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { straySpace } from "./frames";

interface ValueHintsProps {
  value: string;
  /** The start of the value that will not be stored. */
  dropped: string;
  onChange: (value: string) => void;
}

/** Points out the slips of pasting, which cannot be seen in a concealed value. */
export function ValueHints({ value, dropped, onChange }: ValueHintsProps): ReactNode {
  const { t } = useTranslation();
  const space = straySpace(value);
  function trim(event: MouseEvent<HTMLButtonElement>): void {
    onChange(value.trim());
    // The button goes away with the white space.
    event.currentTarget.form?.querySelector("textarea")?.focus();
  }
  return (
    <>
      {dropped && (
        <p role="status" className="text-xs">
          {t("secrets.dropsScheme", { scheme: dropped.trim() })}
        </p>
      )}
      {space && (
        <Notice tone="warn" actions={<Button onClick={trim}>{t("secrets.trim")}</Button>}>
          {t(`secrets.straySpace.${space}`)}
        </Notice>
      )}
    </>
  );
}
