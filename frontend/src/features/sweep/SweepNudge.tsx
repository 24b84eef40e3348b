import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import { queries } from "../../api/queries";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";

/** Points at the open file's plaintext credentials, if it has any. */
export function SweepNudge(): ReactNode {
  const { t } = useTranslation();
  const actions = useActions();
  const sweep = useQuery(queries.plaintext()).data;
  const count = sweep && sweep.moved.length + sweep.left;
  if (!count) return null;
  return (
    <div className="px-4 pb-3">
      <Notice tone="warn" actions={<Button onClick={actions.sweep.onSelect}>{t("sweep.offer")}</Button>}>
        {t("sweep.nudge", { count })}
      </Notice>
    </div>
  );
}
