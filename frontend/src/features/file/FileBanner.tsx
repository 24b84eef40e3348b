import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import type { Fault } from "../../api/fault";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { useGo } from "../../app/route";
import { sayFault } from "../../locales/backend";
import { Button } from "../../ui/Button";
import { FaultMessage } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";
import { FixButton } from "./FixButton";

/** Says why the file on disk cannot be used, and leads to the place. */
export function FileBanner({ fault, hasServers }: { fault: Fault; hasServers: boolean }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const actions = useActions();
  // With unsaved edits, the editor offers the fixes for those.
  const [draft] = useKept(kept.fileDraft());
  if (fault.code === "file_missing") {
    return (
      <Notice tone="warn" banner actions={<Button onClick={actions.open.onSelect}>{t("file.locate")}</Button>}>
        <p className="font-medium">{t("file.missing")}</p>
        <p className="text-dim">{t(hasServers ? "file.missingText" : "file.notCreated")}</p>
      </Notice>
    );
  }
  const { line, column = 1 } = fault;
  const jump = (
    <Button onClick={() => go({ screen: "file", place: { line, column } })}>
      {line ? t("file.goTo", { line, column }) : t("file.edit")}
    </Button>
  );
  return (
    <Notice
      tone="bad"
      banner
      actions={
        <>
          {jump}
          {!draft && <FixButton fault={fault} primary />}
        </>
      }
    >
      <FaultMessage fault={fault} className="font-medium" />
      <p className="text-dim">{hasServers ? t("file.lastGood") : sayFault(fault).hint}</p>
    </Notice>
  );
}
