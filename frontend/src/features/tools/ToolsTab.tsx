import { useQuery } from "@tanstack/react-query";
import { Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type servers } from "../../api/backend";
import type { Fault } from "../../api/fault";
import { queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { useGo } from "../../app/route";
import { sayFault } from "../../locales/backend";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { Panes } from "../../ui/Panes";
import { useAttempt } from "../../ui/Toasts";
import { CrashStrip, LastWords } from "../health/LastCrash";
import { byPolicy, PolicyActions } from "../policy/PolicyActions";
import { NeedButton } from "../server/NeedButton";
import { NotConnected } from "../server/NotConnected";
import { needOf } from "../server/State";
import { Definition } from "./SchemaView";
import { ToolList } from "./ToolList";
import { ToolPane } from "./ToolPane";
import { ToolResult } from "./ToolResult";
import { useToolView } from "./useToolView";

export function ToolsTab({ server }: { server: servers.Server }): ReactNode {
  const [chosen, choose] = useKept(kept.chosenTool(server.name));
  const [view] = useToolView();
  const firstPage = useQuery(queries.tools(server.name, "", 0));
  if (firstPage.isPending) return null;
  // Until the user chooses, a harmless tool is preferred.
  const items = firstPage.data?.items ?? [];
  const first = (items.find((item) => !item.destructive) ?? items[0])?.name;
  if (first === undefined) return <NoTools server={server} />;

  const tool = chosen ?? first;
  const ThirdPane = view === "schema" ? Definition : ToolResult;
  return (
    <>
      {server.error && <FailureStrip server={server.name} fault={server.error} offline={server.state === "offline"} />}
      {!server.error && <CrashStrip server={server} />}
      <Panes
        name="workbench"
        subject={tool}
        list={<ToolList server={server} selected={tool} onSelect={choose} />}
        request={<ToolPane server={server} name={tool} />}
        result={<ThirdPane server={server.name} tool={tool} />}
      />
    </>
  );
}

/** The cached tools stay usable while the server has a fault, so it gets one line above them. */
function FailureStrip({ server, fault, offline }: { server: string; fault: Fault; offline: boolean }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const action = needOf(fault.code) ? (
    <NeedButton server={server} fault={fault} />
  ) : byPolicy(fault) ? (
    <PolicyActions server={server} fault={fault} />
  ) : (
    <Button onClick={() => go({ screen: "server", name: server, tab: "health" })}>{t("action.diagnose")}</Button>
  );
  return (
    <Notice banner tone={offline ? "bad" : "warn"} actions={action}>
      <p className="line-clamp-2">{sayFault(fault).line}</p>
      <LastWords fault={fault} />
    </Notice>
  );
}

function NoTools({ server }: { server: servers.Server }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  if (!server.connected || server.error) return <NotConnected server={server} />;
  // The list of a server that has just connected is on its way.
  if (server.tools > 0) return null;
  return (
    <Empty icon={<Wrench />} title={t("tools.none")} text={t("tools.noneText")}>
      <Button onClick={() => attempt(backend.RefreshTools(server.name))}>{t("tools.refresh")}</Button>
    </Empty>
  );
}
