import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { backend, type chat, type servers } from "../../api/backend";
import { toFault } from "../../api/fault";
import { Button } from "../../ui/Button";
import { Rejection } from "../../ui/FaultView";

interface AskModelProps {
  question: servers.Question;
  /** The saved ones, which are those that the backend uses. */
  settings: chat.Settings;
  /** The model's reply, while it stands unedited. */
  draft?: servers.Answer;
  onDraft: (draft: servers.Answer) => void;
}

/** Has the Playground's model draft the reply to a sampling request. */
export function AskModel({ question, settings: { model, baseUrl }, draft, onDraft }: AskModelProps): ReactNode {
  const { t } = useTranslation();
  const ask = useMutation({ mutationFn: () => backend.AskModel(question), onSuccess: (answer) => onDraft(answer) });
  useEffect(() => () => void backend.Cancel(question.id), [question.id]);
  return (
    <>
      <div className="flex items-center gap-3">
        <Button className="max-w-1/2" onClick={() => (ask.isPending ? backend.Cancel(question.id) : ask.mutate())}>
          <span className="truncate">{ask.isPending ? t("playground.stop") : t("question.askModel", { model })}</span>
        </Button>
        <div className="min-w-0 text-xs">
          <p className="text-dim">{t("question.goesTo", { url: baseUrl })}</p>
          <p role="status">
            {ask.isPending
              ? t("question.writing", { model })
              : draft && t(draft.cut ? "question.writtenCut" : "question.written", { model: draft.model ?? model })}
          </p>
        </div>
      </div>
      {toFault(ask.error).code !== "cancelled" && <Rejection error={ask.error} />}
    </>
  );
}
