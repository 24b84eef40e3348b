import { Toast } from "@base-ui/react/toast";
import { useQueries } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { useTranslation } from "react-i18next";
import { queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { useRoute } from "../../app/route";
import { useOpenConversation, useRunningIDs } from "./useConversationID";

/** Says that a turn runs, or waits. A call that asks out of sight also gets a toast, for as long as it does. */
export function PlaygroundMark(): ReactNode {
  const { t } = useTranslation();
  const ids = useRunningIDs();
  const [route] = useRoute();
  const [shown] = useKept(kept.conversationID());
  const open = useOpenConversation();
  const toasts = Toast.useToastManager();
  const asking = useQueries({ queries: ids.map(queries.conversation) }).flatMap(
    ({ data }) =>
      data?.steps.at(-1)?.calls.flatMap(({ state, tool }) => (state === "asking" ? { id: data.id, tool } : [])) ?? [],
  );
  const { id, tool } = asking.find((call) => route.screen !== "playground" || call.id !== shown) ?? {};
  const tell = useEffectEvent((conversation: string, name: string) => {
    const actionProps = { children: t("playground.review"), onClick: () => open(conversation) };
    const toast = toasts.add({ title: t("playground.waits", { tool: name }), timeout: 0, actionProps });
    return () => toasts.close(toast);
  });
  useEffect(() => (id && tool ? tell(id, tool) : undefined), [id, tool]);
  if (asking.length) return <span className="text-warn">{t("playground.asking", { count: asking.length })}</span>;
  return ids.length > 0 && <span className="text-acc">{t("call.state.running")}</span>;
}
