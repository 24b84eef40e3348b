import { useQuery } from "@tanstack/react-query";
import { MessagesSquare, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type history } from "../../api/backend";
import { queries } from "../../api/queries";
import { formatMoment, joinFacts } from "../../locales/format";
import { IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Unloaded } from "../../ui/FaultView";
import { Input } from "../../ui/Input";
import { Empty } from "../../ui/Layout";
import { useAttempt } from "../../ui/Toasts";
import { useShortListKeys } from "../../ui/useListKeys";
import { useOpenConversation, useRunningIDs } from "./useConversationID";

export function ConversationList({ current }: { current: string }): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.conversations());
  const open = useOpenConversation();
  const running = useRunningIDs();
  const attempt = useAttempt();
  const [filter, setFilter] = useState("");
  const [doomed, doom] = useState<history.Conversation>();
  const listed = query.data?.filter(({ title }) => title.toLowerCase().includes(filter.toLowerCase())) ?? [];
  const [scroller, keys] = useShortListKeys(listed.length);
  async function remove(id: string): Promise<void> {
    doom(undefined);
    await backend.DeleteConversation(id);
    if (id === current) open();
  }
  if (!query.isSuccess) return <Unloaded query={query} />;
  if (!query.data?.length) {
    return <Empty icon={<MessagesSquare />} title={t("playground.none")} text={t("playground.noneText")} />;
  }
  const label = t("playground.filter");
  return (
    <>
      <div className="p-2">
        <Input data-filter className="" aria-label={label} placeholder={label} value={filter} onText={setFilter} />
      </div>
      <div ref={scroller} className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        {listed.length === 0 && <p className="px-2 text-dim">{t("playground.noMatch")}</p>}
        <ul aria-label={t("playground.conversations")} className="space-y-px">
          {listed.map(({ id, title, at }, index) => (
            <li key={id} className="relative">
              <button
                type="button"
                aria-current={id === current}
                className="row block! py-1 pr-8!"
                onClick={() => open(id)}
                {...keys(index)}
              >
                <span className="block truncate">{title}</span>{" "}
                <span className="text-xs text-dim">
                  {joinFacts(formatMoment(at), running.includes(id) && t("call.state.running"))}
                </span>
              </button>
              {!running.includes(id) && (
                <IconButton
                  className="absolute top-2.5 right-1"
                  label={t("common.actionOn", { action: t("common.delete"), name: title })}
                  onClick={() => doom({ id, title, at })}
                  {...keys(index, true)}
                >
                  <Trash2 />
                </IconButton>
              )}
            </li>
          ))}
        </ul>
      </div>
      {doomed && (
        <Dialog
          danger
          title={t("playground.deleteTitle")}
          description={t("playground.deleteText")}
          action={t("common.delete")}
          onSubmit={() => attempt(remove(doomed.id))}
          onClose={() => doom(undefined)}
        >
          <p className="card px-3 py-2">{doomed.title}</p>
        </Dialog>
      )}
    </>
  );
}
