import type { ReactNode } from "react";
import { ApprovalDialog } from "../approval/ApprovalDialog";
import { SecretDialog } from "../secrets/SecretDialog";
import { needOf } from "./State";
import { type Need, useConnection, useNeed } from "./useConnection";

/** Asks for one thing that a server lacks, then connects it, which brings up the next. */
export default function NeedDialog({ need }: { need: Need }): ReactNode {
  const [, ask] = useNeed();
  const { connect } = useConnection(need.server);
  const close = () => ask(undefined);
  function done(): void {
    close();
    connect();
  }
  if (needOf(need.fault.code) === "approval")
    return <ApprovalDialog server={need.server} onClose={close} onDone={done} />;
  return (
    <SecretDialog
      pick={(input) => !input.stored && input.usedBy.some((use) => use.server === need.server)}
      onClose={close}
      onDone={done}
    />
  );
}
