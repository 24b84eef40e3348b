import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { desk } from "../../api/backend";
import type { Fault } from "../../api/fault";
import { useGo } from "../../app/route";
import { sentence } from "../../locales/format";
import { Button } from "../../ui/Button";
import { FaultView } from "../../ui/FaultView";
import { needOf, StateGlyph } from "./State";
import { useConnection } from "./useConnection";

/** Why a server is not online, and what to do about it. */
export function FailureCard({ server, fault }: { server: desk.Server; fault: Fault }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const { connect, reconnect } = useConnection(server.name);
  const { name } = server;
  const need = needOf(fault.code);
  const invalid = fault.code === "entry_invalid";
  const title = t(`failure.${need ?? (invalid ? "invalid" : server.connected ? "degraded" : "offline")}`, { name });
  return (
    <section aria-label={title} className="card px-4 py-3">
      <div className="mb-1 flex flex-wrap items-center gap-2">
        <StateGlyph server={server} />
        <h2 className="min-w-32 flex-1 truncate font-semibold">{title}</h2>
        <Button onClick={() => go({ screen: "server", name, tab: "settings" })}>{t("action.editSettings")}</Button>
        {invalid ? (
          <Button look="primary" onClick={() => go({ screen: "file", place: { ...fault } })}>
            {t("action.showInFile")}
          </Button>
        ) : (
          <Button look="primary" onClick={server.connected && !need ? reconnect : connect}>
            {t(need ? `action.${need}` : "common.tryAgain")}
          </Button>
        )}
      </div>
      <FaultView
        fault={need ? { ...fault, hint: "" } : fault}
        command={server.transport === "stdio" ? server.target : undefined}
      />
      {server.activity && <p className="mt-2 text-dim">{sentence(server.activity)}</p>}
    </section>
  );
}
