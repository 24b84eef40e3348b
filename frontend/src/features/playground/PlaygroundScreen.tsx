import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import type { chat, servers } from "../../api/backend";
import { anyRequest, queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKeeper } from "../../app/memory";
import { useGo } from "../../app/route";
import { joinFacts } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Unloaded } from "../../ui/FaultView";
import { Header } from "../../ui/Layout";
import { type Tab, Tabs } from "../../ui/Tabs";
import { ConversationList } from "./ConversationList";
import { ConversationView } from "./ConversationView";
import { Inspector } from "./Inspector";
import { ModelPanel } from "./ModelPanel";
import { ToolsPanel } from "./ToolsPanel";
import { useConversationID } from "./useConversationID";
import { useSettings, useToolbox } from "./useSettings";
import { type SetupTab, useInspected, useSetupTab } from "./useSide";

export default function PlaygroundScreen({ servers }: { servers: servers.Server[] }): ReactNode {
  const saved = useQuery(queries.chatSettings());
  return saved.data ? <Playground saved={saved.data} servers={servers} /> : <Unloaded query={saved} />;
}

function Playground({ saved, servers }: { saved: chat.Settings; servers: servers.Server[] }): ReactNode {
  const { t } = useTranslation();
  const id = useConversationID();
  const setup = useSettings(saved, servers);
  const toolbox = useToolbox(setup.settings);
  const [tab, setTab] = useSetupTab(id);
  const [inspected, inspect] = useInspected(id);
  const tabs: Tab<SetupTab>[] = [
    { id: "model", label: t("model.title"), panel: <ModelPanel {...setup} /> },
    {
      id: "tools",
      label: t("toolbox.title"),
      count: toolbox?.offer.available,
      panel: <ToolsPanel {...setup} servers={servers} toolbox={toolbox} />,
    },
    { id: "earlier", label: t("playground.earlier"), panel: <ConversationList current={id} /> },
  ];
  return (
    <>
      <Heading id={id} />
      <div className="flex min-h-0 flex-1 border-t">
        <ConversationView key={id} id={id} setup={setup} servers={servers} />
        {inspected ? (
          <Inspector key={JSON.stringify(inspected)} id={id} inspected={inspected} onClose={() => inspect(undefined)} />
        ) : (
          <aside aria-label={t("playground.setup")} className="flex w-[clamp(290px,30%,380px)] flex-col border-l">
            <Tabs label={t("playground.setup")} value={tab} onChange={setTab} tabs={tabs} />
          </aside>
        )}
      </div>
    </>
  );
}

function Heading({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const keep = useKeeper();
  const actions = useActions();
  const steps = useQuery(queries.conversation(id)).data?.steps ?? [];
  const tokens = steps.reduce((sum, step) => sum + step.inputTokens + step.outputTokens, 0);
  const count = t("step.tokensInAll", { count: tokens });
  function showRequests(): void {
    keep(kept.historyFilter(), { ...anyRequest, conversation: id });
    go({ screen: "history" });
  }
  return (
    <Header
      title={t("playground.title")}
      facts={joinFacts(
        steps.length && t("playground.steps", { count: steps.length }),
        tokens && (steps.some((step) => step.estimated) ? t("cost.about", { tokens }) : count),
      )}
    >
      {steps.some(({ calls }) => calls.some((call) => call.traceId)) && (
        <Button onClick={showRequests}>{t("playground.requests")}</Button>
      )}
      <Button disabled={steps.length === 0} onClick={actions.newConversation.onSelect}>
        <Plus />
        {actions.newConversation.label}
      </Button>
    </Header>
  );
}
