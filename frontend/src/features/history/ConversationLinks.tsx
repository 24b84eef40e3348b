import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { anyRequest, queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { Button } from "../../ui/Button";
import { useOpenConversation } from "../playground/useConversationID";

/** Leads from a model's request to the others of its conversation, and to the conversation if it is still kept. */
export function ConversationLinks({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  const open = useOpenConversation();
  const [filter, keepFilter] = useKept(kept.historyFilter());
  const exists = useQuery(queries.conversations()).data?.some((conversation) => conversation.id === id);
  return (
    <p className="flex flex-wrap gap-x-3 text-xs">
      {exists && (
        <Button look="link" onClick={() => open(id)}>
          {t("history.openConversation")}
        </Button>
      )}
      {filter?.conversation !== id && (
        <Button look="link" onClick={() => keepFilter({ ...anyRequest, conversation: id })}>
          {t("history.onlyConversation")}
        </Button>
      )}
    </p>
  );
}
