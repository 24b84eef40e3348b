import { useQueryClient } from "@tanstack/react-query";
import { backend, type chat } from "../../api/backend";
import { refresh } from "../../api/cache";
import { type Fault, toFault } from "../../api/fault";
import { kept } from "../../app/kept";
import { useKeeper, useKept } from "../../app/memory";
import { useRunningIDs } from "./useConversationID";

export interface SentPrompt {
  prompt: string;
  /** The number of steps that there were. */
  after: number;
  fault?: Fault;
  /** The fault came before the conversation took the prompt. */
  refused?: boolean;
}

export interface Turn {
  running: boolean;
  /** The latest one that this window started. */
  sent?: SentPrompt;
  /** Takes the prompt out of the composer, and puts it back if it is not taken. An empty one goes on. */
  start: (prompt: string, settings: chat.Settings) => void;
  stop: () => void;
}

/** A conversation's turns, which outlive the screen. */
export function useTurn({ id, count, running: live }: chat.Excerpt): Turn {
  const cache = useQueryClient();
  const keep = useKeeper();
  const [sent, keepSent] = useKept(kept.sentPrompt(id));
  const running = useRunningIDs().includes(id) || live;

  async function start(prompt: string, settings: chat.Settings): Promise<void> {
    if (running) return;
    if (prompt) keep(kept.typedPrompt(id), undefined);
    keepSent({ prompt, after: count });
    keep(kept.runningConversationIDs(), (ids = []) => [...ids, id]);
    const fault = await backend.Chat({ id, prompt, settings }).then(() => undefined, toFault);
    const refused = !!fault && !(await backend.Conversation(id, count).catch(() => undefined))?.steps.length;
    if (refused && prompt) keep(kept.typedPrompt(id), (typed) => (typed ? `${prompt}\n${typed}` : prompt));
    await refresh(cache, `chat:${id}`);
    keepSent({ prompt, after: count, fault, refused });
    keep(kept.runningConversationIDs(), (ids = []) => ids.filter((other) => other !== id));
  }

  return { running, sent, start, stop: () => void backend.Cancel(id) };
}
