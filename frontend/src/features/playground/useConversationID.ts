import { useEffect, useState } from "react";
import { newID } from "../../api/backend";
import { kept } from "../../app/kept";
import { useKeeper, useKept } from "../../app/memory";
import { useGo } from "../../app/route";

/** The conversation on the screen. At first it is a new one. */
export function useConversationID(): string {
  const [id, keep] = useKept(kept.conversationID());
  const [first] = useState(newID);
  useEffect(() => {
    if (!id) keep(first);
  });
  return id ?? first;
}

/** Goes to a conversation, or without an id to a new one. */
export function useOpenConversation(): (id?: string) => void {
  const keep = useKeeper();
  const go = useGo();
  return (id = newID()) => {
    keep(kept.conversationID(), id);
    go({ screen: "playground" });
  };
}

/** The conversations in which this window runs a turn. */
export function useRunningIDs(): string[] {
  return useKept(kept.runningConversationIDs())[0] ?? [];
}
