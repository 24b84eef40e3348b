import { useQuery } from "@tanstack/react-query";
import { Ban, LoaderCircle, Plug, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Group, Panel, Separator } from "react-resizable-panels";
import { backend, type desk } from "../../api/backend";
import type { Fault } from "../../api/fault";
import { queries } from "../../api/queries";
import { ErrorBoundary } from "../../app/ErrorBoundary";
import { useKept } from "../../app/memory";
import { useGo } from "../../app/route";
import { sentence } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { useAttempt } from "../../ui/Toasts";
import { ResultPane } from "../result/ResultPane";
import { FailureCard } from "../server/FailureCard";
import { needOf } from "../server/State";
import { useConnection } from "../server/useConnection";
import { Definition } from "./SchemaView";
import { ToolList } from "./ToolList";
import { ToolPane } from "./ToolPane";
import { useToolView } from "./useToolView";

export function ToolsTab({ server }: { server: desk.Server }): ReactNode {
  const { t } = useTranslation();
  const [chosen, choose] = useKept<string>("tool", server.name);
  const [layout, keepLayout] = useKept<Record<string, number>>("panes");
  const [view] = useToolView();
  const firstPage = useQuery(queries.tools(server.name, "", 0));
  if (firstPage.isPending) return null;
  // Until the user chooses, a harmless tool is preferred.
  const items = firstPage.data?.items ?? [];
  const first = (items.find((item) => !item.destructive) ?? items[0])?.name;
  if (first === undefined) return <NoTools server={server} />;

  const tool = chosen ?? first;
  const ThirdPane = view === "schema" ? Definition : ResultPane;
  const separator = <Separator aria-label={t("tools.resize")} className="w-px bg-line hover:bg-acc" />;
  return (
    <>
      {server.error && <FailureStrip server={server.name} fault={server.error} offline={server.state === "offline"} />}
      <Group className="min-h-0 flex-1" defaultLayout={layout} onLayoutChanged={(sizes) => keepLayout(sizes)}>
        <Panel id="list" defaultSize="23%" minSize={170} className="flex h-full flex-col">
          <ToolList server={server} selected={tool} onSelect={choose} />
        </Panel>
        {separator}
        <Panel id="tool" defaultSize="39%" minSize={260} className="flex h-full flex-col">
          <ErrorBoundary key={tool}>
            <ToolPane server={server.name} name={tool} />
          </ErrorBoundary>
        </Panel>
        {separator}
        <Panel id="result" defaultSize="38%" minSize={240} className="flex h-full flex-col">
          <ErrorBoundary key={tool}>
            <ThirdPane server={server.name} tool={tool} />
          </ErrorBoundary>
        </Panel>
      </Group>
    </>
  );
}

/** The cached tools stay usable while the server has a fault, so it gets one line above them. */
function FailureStrip({ server, fault, offline }: { server: string; fault: Fault; offline: boolean }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const { connect } = useConnection(server);
  const need = needOf(fault.code);
  const action = (
    <Button onClick={need ? connect : () => go({ screen: "server", name: server, tab: "health" })}>
      {t(`action.${need ?? "details"}`)}
    </Button>
  );
  return (
    <Notice banner tone={offline ? "bad" : "warn"} actions={action}>
      <p className="line-clamp-2">{sentence(fault.message)}</p>
    </Notice>
  );
}

function NoTools({ server }: { server: desk.Server }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const { connect, disconnect, setDisabled } = useConnection(server.name);
  if (server.state === "connecting") {
    return (
      <Empty
        icon={<LoaderCircle className="motion-safe:animate-spin" />}
        title={t("state.connecting")}
        text={server.activity || server.target}
      >
        <Button onClick={disconnect}>{t("common.cancel")}</Button>
      </Empty>
    );
  }
  if (server.state === "disabled") {
    return (
      <Empty icon={<Ban />} title={t("tools.disabled")} text={t("tools.disabledText")}>
        <Button look="primary" onClick={() => setDisabled(false)}>
          {t("action.enable")}
        </Button>
      </Empty>
    );
  }
  if (server.error) {
    return (
      <div className="p-4">
        <FailureCard server={server} fault={server.error} />
      </div>
    );
  }
  if (!server.connected) {
    return (
      <Empty icon={<Plug />} title={t("tools.idle")} text={t("tools.idleText")}>
        <Button look="primary" onClick={connect}>
          {t("action.connect")}
        </Button>
      </Empty>
    );
  }
  // The list of a server that has just connected is on its way.
  if (server.tools > 0) return null;
  return (
    <Empty icon={<Wrench />} title={t("tools.none")} text={t("tools.noneText")}>
      <Button onClick={() => attempt(backend.RefreshTools(server.name))}>{t("tools.refresh")}</Button>
    </Empty>
  );
}
