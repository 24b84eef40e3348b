import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { chat } from "../../api/backend";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { Button } from "../../ui/Button";
import { FaultView } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";
import { KeyButton } from "./KeyButton";
import type { Setup } from "./useSettings";
import type { Turn } from "./useTurn";

interface EndingProps {
  id: string;
  last?: chat.Step;
  turn: Turn;
  setup: Setup;
  /** Undefined until a model is chosen. */
  endpoint?: chat.KeyedEndpoint;
}

/** Why a turn ended without an answer, if it did, and the ways on. */
export function Ending({
  id,
  last,
  turn: { sent, start },
  setup: { settings, change },
  endpoint,
}: EndingProps): ReactNode {
  const { t } = useTranslation();
  const [typed = ""] = useKept(kept.typedPrompt(id));
  if (!sent?.refused && !last?.error && !last?.calls.length) return null;
  const fault = sent?.refused ? sent.fault : (last?.error ?? sent?.fault);
  const unsent = !!sent?.refused && !!sent.prompt;
  const rejected = sent?.refused ? undefined : last?.rejected;
  const stopped = fault?.code === "cancelled";
  const paused = !fault || stopped || fault.code === "step_limit";
  const wantsKey = fault?.code === "model_key";
  const canRetry = !unsent || !!typed.trim();
  const retry = (using = settings) => canRetry && start(unsent ? typed : "", using);
  return (
    <Notice tone={paused ? "warn" : "bad"}>
      {fault && !stopped ? <FaultView fault={fault} /> : <p>{t(stopped ? "step.stopped" : "step.unanswered")}</p>}
      {unsent && <p className="mt-1">{t("step.notSent")}</p>}
      {endpoint && (
        <div className="mt-2 mb-1 flex flex-wrap gap-2 empty:hidden">
          {wantsKey && <KeyButton look="primary" endpoint={endpoint} onStored={() => retry()} />}
          {rejected && (
            <Button look="primary" onClick={() => retry(change({ without: [...(settings.without ?? []), rejected] }))}>
              {t("step.leaveOut")}
            </Button>
          )}
          {canRetry && (
            <Button look={wantsKey || rejected ? "plain" : "primary"} onClick={() => retry()}>
              {t(paused ? "step.goOn" : "common.tryAgain")}
            </Button>
          )}
        </div>
      )}
    </Notice>
  );
}
