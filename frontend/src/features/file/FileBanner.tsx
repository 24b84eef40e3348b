import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Fault } from "../../api/fault";
import { useGo } from "../../app/route";
import { sentence } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";

/** Says why the file on disk cannot be used, and leads to the place. */
export function FileBanner({ fault, hasServers }: { fault: Fault; hasServers: boolean }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const { line, column = 1 } = fault;
  const jump = (
    <Button onClick={() => go({ screen: "file", place: { line, column } })}>
      {line ? t("file.goTo", { line, column }) : t("file.edit")}
    </Button>
  );
  return (
    <Notice tone="bad" banner actions={jump}>
      <p className="font-medium">{sentence(fault.message)}</p>
      <p className="text-dim">{hasServers ? t("file.lastGood") : sentence(fault.hint)}</p>
    </Notice>
  );
}
