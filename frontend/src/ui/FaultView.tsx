import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { type Fault, toFault } from "../api/fault";
import { sayFault } from "../locales/backend";
import { joinFacts } from "../locales/format";
import { Button } from "./Button";
import { Notice } from "./Notice";

/** What failed. Under a translation stands the backend's own message, which holds the evidence. */
export function FaultMessage({ fault, className = "" }: { fault: Fault; className?: string }): ReactNode {
  const { summary, detail } = sayFault(fault);
  return (
    <div className={className}>
      <p>{summary}</p>
      {detail && (
        <p lang="en" className="text-xs font-normal text-dim">
          {detail}
        </p>
      )}
    </div>
  );
}

/** What failed, why if that is known, what to try, and the evidence. `command` heads the output of a process. */
export function FaultView({ fault, cause, command }: { fault: Fault; cause?: string; command?: string }): ReactNode {
  const { t } = useTranslation();
  const codes = joinFacts(
    fault.exitStatus,
    fault.httpStatus && t("fault.http", { status: fault.httpStatus }),
    fault.rpcCode && t("fault.rpc", { code: fault.rpcCode }),
  );
  const output = [...(fault.stderr ?? []), fault.detail ?? ""].join("\n").trimEnd();
  return (
    <div className="wrap-anywhere">
      {fault.outcomeUnknown && (
        <div className="mb-2">
          <Notice tone="warn">
            <p className="font-semibold">{t("fault.unknown")}</p>
          </Notice>
        </div>
      )}
      <FaultMessage fault={fault} className="whitespace-pre-line" />
      {cause && <p className="font-semibold">{cause}</p>}
      {fault.hint && <p className="text-dim">{sayFault(fault).hint}</p>}
      {(output || codes) && (
        <div className="mono mt-2 flex max-h-56 flex-col-reverse overflow-auto rounded-md border bg-bg px-2.5 py-1.5 whitespace-pre-wrap">
          <div>
            {command && <p className="text-dim">$ {command}</p>}
            {output && <p>{output}</p>}
            {codes && <p className="text-bad">{codes}</p>}
          </div>
        </div>
      )}
    </div>
  );
}

/** Shows the rejection of a call, if there is one. */
export function Rejection({ error, retry }: { error: unknown; retry?: () => void }): ReactNode {
  const { t } = useTranslation();
  if (!error) return null;
  return (
    <Notice tone="bad" actions={retry && <Button onClick={() => retry()}>{t("common.tryAgain")}</Button>}>
      <FaultView fault={toFault(error)} />
    </Notice>
  );
}

/** Stands in for a view whose query has no data: nothing while it loads, then its failure. */
export function Unloaded({ query }: { query: { error: unknown; refetch: () => void } }): ReactNode {
  return (
    <div className="p-4">
      <Rejection error={query.error} retry={query.refetch} />
    </div>
  );
}
