import { type ReactNode, useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import type { desk } from "../../api/backend";
import { type ServerTab, useGo } from "../../app/route";
import { Tabs } from "../../ui/Tabs";
import { HealthTab } from "../health/HealthTab";
import { SettingsTab } from "../settings/SettingsTab";
import { ToolsTab } from "../tools/ToolsTab";
import { ServerHeader } from "./ServerHeader";
import { useConnection } from "./useConnection";

export default function ServerScreen({ server, tab }: { server: desk.Server; tab: ServerTab }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const { connect, stopped } = useConnection(server.name);

  // Opening a server is the user's wish to connect it; opening its settings is not.
  const inUse = tab !== "settings";
  const connectIfIdle = useEffectEvent(() => server.state === "idle" && !stopped && connect());
  useEffect(() => {
    if (inUse) connectIfIdle();
  }, [inUse]);

  return (
    <>
      <ServerHeader server={server} />
      <div className="-mt-2 flex min-h-0 flex-1 flex-col">
        <Tabs
          label={t("server.views")}
          value={tab}
          onChange={(next) => go({ screen: "server", name: server.name, tab: next })}
          tabs={[
            { id: "tools", label: t("tools.title"), count: server.tools, panel: <ToolsTab server={server} /> },
            { id: "health", label: t("health.title"), panel: <HealthTab server={server} /> },
            { id: "settings", label: t("settings.title"), panel: <SettingsTab name={server.name} /> },
          ]}
        />
      </div>
    </>
  );
}
