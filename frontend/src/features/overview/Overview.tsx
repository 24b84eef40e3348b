import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type desk } from "../../api/backend";
import { useStart } from "../../app/task";
import { joinFacts } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Header } from "../../ui/Layout";
import { useAttempt } from "../../ui/Toasts";
import { useListKeys } from "../../ui/useListKeys";
import { useRows } from "../../ui/useRows";
import { useInstalledIn } from "../clients/entries";
import { FailureCard } from "../doctor/FailureCard";
import { rowHeight, ServerRow } from "./ServerRow";

/** Further failures are reached from their rows. */
const cardLimit = 10;

export function Overview({ servers }: { servers: desk.Server[] }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const start = useStart();
  const installedIn = useInstalledIn();
  const rows = useRows(servers.length, rowHeight);
  const keys = useListKeys(rows);
  const inState = (...states: string[]) => servers.filter((server) => states.includes(server.state));
  const waiting = inState("blocked", "offline").length;
  const tools = servers.reduce((sum, server) => sum + server.tools, 0);
  const facts = joinFacts(
    t("overview.online", { online: inState("online").length, count: servers.length }),
    waiting && t("overview.needYou", { count: waiting }),
    tools && t("tools.count", { count: tools }),
  );
  return (
    <>
      <Header title={t("overview.title")} facts={facts}>
        <Button onClick={() => start({ kind: "import" })}>{t("import.short")}</Button>
        <Button look="primary" onClick={() => attempt(backend.ConnectAll())}>
          {t("overview.connectAll")}
        </Button>
      </Header>
      <div
        ref={rows.scroller}
        tabIndex={-1}
        className="@container outline-none min-h-0 flex-1 overflow-auto [overflow-anchor:none]"
      >
        <table className="data-table" aria-label={t("nav.servers")}>
          <thead>
            <tr>
              <th>{t("overview.server")}</th>
              <th className="w-36">{t("overview.state")}</th>
              <th className="w-[22%] @4xl:w-[20%]">{t("overview.latency")}</th>
              <th className="w-[8%] @4xl:w-[6%]">{t("tools.title")}</th>
              <th className="w-[10%] @4xl:w-[8%]">{t("overview.memory")}</th>
              <th className="hidden w-[19%] @4xl:table-cell">{t("clients.installedIn")}</th>
              <th className="w-32">
                <span className="sr-only">{t("overview.next")}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            <tr style={{ height: rows.padding.paddingTop }} />
            {rows.visible.map((index) => {
              const server = servers[index];
              return (
                server && (
                  <ServerRow
                    key={server.name}
                    server={server}
                    clients={installedIn.get(server.name)}
                    nameKeys={keys(index)}
                    actionKeys={keys(index, true)}
                  />
                )
              );
            })}
            <tr style={{ height: rows.padding.paddingBottom }} />
          </tbody>
        </table>
        <div className="space-y-3 p-4">
          {inState("offline", "degraded")
            .slice(0, cardLimit)
            .map((server) => server.error && <FailureCard key={server.name} server={server} fault={server.error} />)}
        </div>
      </div>
    </>
  );
}
