import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { ShortcutHint } from "../../actions/ShortcutHint";
import { useShortcut } from "../../actions/shortcuts";
import { backend } from "../../api/backend";
import { sayProblem } from "../../locales/backend";
import { indented, type Json, stringify } from "../../schema/json";
import { unfinished } from "../../schema/values";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { JsonBlock } from "../../ui/JsonText";
import { Notice } from "../../ui/Notice";
import { useMarks } from "../lint/useMarks";
import { useCall } from "./useCall";
import { useToolView } from "./useToolView";

interface RunBarProps {
  server: string;
  tool: string;
  value: Json;
  /** Stands at the end of the bar. */
  children: ReactNode;
}

/** Run and Cancel, with the two questions that can stand before a call. */
export function RunBar({ server, tool, value, children }: RunBarProps): ReactNode {
  const { t } = useTranslation();
  const { runningID, refusal, asked, problems = [], denied, start, dismiss } = useCall(server, tool);
  const byRule = useMarks(server, tool)?.access === "confirm";
  const [view, setView] = useToolView();
  function run(): void {
    // The schema's definition stands where the result goes.
    if (view === "schema") setView("form");
    start(value);
  }
  useShortcut("run", run);
  return (
    <>
      {problems.length > 0 && (
        <div className="border-t">
          <Notice banner tone="bad">
            <p className="font-medium">{t(denied ? "policy.refused" : "tools.problems", { count: problems.length })}</p>
            <ul className="max-h-[9vh] overflow-auto text-xs text-dim">
              {problems.map((problem, index) => (
                <li key={index}>
                  {problem.path && <span className="font-mono text-fg">{problem.path.slice(1)}: </span>}
                  {sayProblem(problem)}
                </li>
              ))}
            </ul>
          </Notice>
        </div>
      )}
      <div className={`flex flex-wrap items-center gap-2 px-4 py-3 ${problems.length ? "" : "border-t"}`}>
        <Button look="primary" className="aria-disabled:opacity-50" aria-disabled={!!runningID} onClick={run}>
          {t("tools.run")}
          <ShortcutHint action="run" />
        </Button>
        {problems.length > 0 && !denied && unfinished(value).length === 0 && (
          <Button onClick={() => start(value, { skipValidation: true })}>{t("tools.sendAnyway")}</Button>
        )}
        {runningID && <Button onClick={() => backend.Cancel(runningID)}>{t("common.cancel")}</Button>}
        {children}
      </div>
      {refusal?.code === "confirmation_needed" && asked && (
        <Dialog
          danger
          title={t("tools.confirmTitle", { tool })}
          description={t(byRule ? "policy.confirmText" : "tools.confirmText", { server })}
          action={t("tools.confirm")}
          onSubmit={() => start(asked.value, { ...asked.consent, confirmed: true })}
          onClose={dismiss}
        >
          <JsonBlock text={indented(stringify(asked.value))} />
        </Dialog>
      )}
    </>
  );
}
