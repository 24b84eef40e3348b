import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { config } from "../../api/backend";
import { Button } from "../../ui/Button";
import { Change } from "../../ui/Change";
import { Facts } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { differences } from "./merge";

interface ConflictProps {
  /** The version that the user started from, and the one that is in the file now. */
  base: config.Draft;
  theirs: config.Draft;
  onDiscard: () => void;
  onMerge: () => void;
}

export function Conflict({ base, theirs, onDiscard, onMerge }: ConflictProps): ReactNode {
  const { t } = useTranslation();
  const actions = (
    <>
      <Button onClick={onDiscard}>{t("conflict.takeTheirs")}</Button>
      <Button onClick={onMerge}>{t("conflict.merge")}</Button>
    </>
  );
  return (
    <Notice tone="warn" actions={actions}>
      <p className="font-medium">{t("conflict.entry")}</p>
      <p className="text-dim">{t("conflict.mergeText")}</p>
      <div className="mt-1.5">
        <Facts
          facts={differences(base, theirs).map(({ name, ...change }) => ({ name, value: <Change {...change} /> }))}
        />
      </div>
    </Notice>
  );
}
