import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type servers } from "../../api/backend";
import type { Fault } from "../../api/fault";
import { queries } from "../../api/queries";
import { useGo } from "../../app/route";
import { say } from "../../locales/backend";
import { sentence } from "../../locales/format";
import { Button } from "../../ui/Button";
import { FaultView, Rejection } from "../../ui/FaultView";
import { useInSight } from "../../ui/useInSight";
import { FixButton } from "../file/FixButton";
import { PolicyActions } from "../policy/PolicyActions";
import { NeedButton } from "../server/NeedButton";
import { blockOf, needOf, StateGlyph } from "../server/State";
import { useConnection } from "../server/useConnection";
import { CopyReport, Stages } from "./Report";

/** Why a server is not online, and what to do about it. The error shows at once; the doctor's findings join it. */
export function FailureCard({ server, fault }: { server: servers.Server; fault: Fault }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const { name } = server;
  const { connect, reconnect } = useConnection(name);
  const [ref, inSight] = useInSight();
  const block = blockOf(fault.code);
  const diagnosis = useQuery({ ...queries.diagnosis(server, fault), enabled: inSight && !block });
  const report = diagnosis.data;
  const apply = useMutation({
    mutationFn: (label: string) => backend.ApplyFix(name, label),
    onSuccess: connect,
    onError: () => diagnosis.refetch(),
  });

  const need = needOf(fault.code);
  const invalid = fault.code === "entry_invalid";
  const fix = report?.fix?.label;
  const look = fix || fault.fix ? "plain" : "primary";
  const title = t(`failure.${need ?? block ?? (invalid ? "invalid" : server.connected ? "degraded" : "offline")}`, {
    name,
  });
  const evidence = report?.error ?? fault;
  return (
    <section ref={ref} aria-label={title} className="card px-4 py-3">
      <div className="mb-1 flex flex-wrap items-center justify-end gap-2">
        <StateGlyph server={server} />
        <h2 className="min-w-48 flex-1 truncate font-semibold">{title}</h2>
        {report && <CopyReport report={report} />}
        {block ? (
          <PolicyActions server={name} fault={fault} />
        ) : (
          <Button onClick={() => go({ screen: "server", name, tab: "settings" })}>{t("action.editSettings")}</Button>
        )}
        {invalid && (
          <Button look={look} onClick={() => go({ screen: "file", place: { ...fault } })}>
            {t("action.showInFile")}
          </Button>
        )}
        {!invalid && !need && !block && (
          <Button look={look} onClick={server.connected ? reconnect : connect}>
            {t("common.tryAgain")}
          </Button>
        )}
        {fix && (
          <Button look={need ? "plain" : "primary"} disabled={apply.isPending} onClick={() => apply.mutate(fix)}>
            <span className="max-w-72 truncate">{say(report?.fix?.phrase)}</span>
          </Button>
        )}
        <FixButton fault={fault} primary={!fix} />
        <NeedButton server={name} fault={fault} />
      </div>
      {report && <Stages stages={report.stages} />}
      <FaultView
        cause={say(report?.causePhrase)}
        fault={need ? { ...evidence, hint: "" } : evidence}
        command={server.transport === "stdio" ? server.target : undefined}
      />
      {server.activity && <p className="mt-2 text-dim">{sentence(say(server.activity))}</p>}
      <div className="mt-2 empty:hidden">
        <Rejection error={apply.error} />
        <Rejection error={diagnosis.error} retry={diagnosis.refetch} />
      </div>
    </section>
  );
}
