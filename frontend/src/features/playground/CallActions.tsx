import { ListPlus, PanelRight, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { chat } from "../../api/backend";
import { tracedCall } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKeeper } from "../../app/memory";
import { indented, Source } from "../../schema/json";
import { IconButton } from "../../ui/Button";
import { useAttempt } from "../../ui/Toasts";
import { useSaveAsCheck } from "../checks/SaveAsCheck";
import { useOfferArguments } from "../tools/useOfferArguments";
import { useOpenTool } from "../tools/useOpenTool";

/** What can be done with a call that has ended. One that never ran, or that the history has lost, has no result. */
export function CallActions({ call, conversation }: { call: chat.Call; conversation: string }): ReactNode {
  const { t } = useTranslation();
  const { server, tool, traceId: trace } = call;
  const keep = useKeeper();
  const attempt = useAttempt();
  const openTool = useOpenTool();
  const saveAsCheck = useSaveAsCheck();
  const offerArguments = useOfferArguments(server, tool);
  async function recorded() {
    const past = trace ? await tracedCall(trace) : null;
    return { past, argumentsJSON: past?.argumentsJSON || call.editedJSON || call.argumentsJSON };
  }
  async function open(): Promise<void> {
    const { past, argumentsJSON } = await recorded();
    offerArguments(new Source(indented(argumentsJSON)));
    keep(kept.shownRun({ server, tool }), past?.request.id);
    openTool(server, tool);
  }
  async function save(): Promise<void> {
    const { past, argumentsJSON } = await recorded();
    saveAsCheck({ server, tool, argumentsJSON, runID: past?.run.id ?? "" });
  }
  return (
    <div className="flex shrink-0">
      {trace && (
        <IconButton label={t("call.full")} onClick={() => keep(kept.inspected(conversation), { trace, tool })}>
          <PanelRight />
        </IconButton>
      )}
      <IconButton label={t("history.open")} onClick={() => attempt(open())}>
        <Wrench />
      </IconButton>
      <IconButton label={t("checks.save")} onClick={() => attempt(save())}>
        <ListPlus />
      </IconButton>
    </div>
  );
}
