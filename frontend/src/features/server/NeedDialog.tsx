import { type ReactNode, useState } from "react";
import { ApprovalDialog } from "../approval/ApprovalDialog";
import { SecretDialog } from "../secrets/SecretDialog";
import { SignInDialog } from "../signin/SignInDialog";
import { type Need, useConnection, useNeed } from "./useConnection";

/** Asks for one thing that a server lacks, then connects it, which brings up the next. */
export default function NeedDialog({ need }: { need: Need }): ReactNode {
  const [, ask] = useNeed();
  const { connect } = useConnection(need.server);
  // The next need can come before this dialog is gone, and must not find the last value in it.
  const [round, setRound] = useState(0);
  const close = () => ask(undefined);
  function done(): void {
    setRound(round + 1);
    close();
    connect();
  }
  if (need.kind === "signIn") return <SignInDialog need={need} onClose={close} />;
  if (need.kind === "approval")
    return <ApprovalDialog key={round} server={need.server} onClose={close} onDone={done} />;
  return (
    <SecretDialog
      key={round}
      pick={(input) => !input.stored && input.usedBy.some((use) => use.server === need.server)}
      onClose={close}
      onDone={done}
    />
  );
}
