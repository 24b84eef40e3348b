import { backend, type desk, newID } from "../../api/backend";
import { type Fault, type Problem, toFault } from "../../api/fault";
import { useKept } from "../../app/memory";
import { type Json, stringify } from "../../schema/json";
import { unfinished } from "../../schema/values";
import { needOf } from "../server/State";
import { useNeed } from "../server/useConnection";

export interface CallState {
  /** The id of the call under way. */
  runningID?: string;
  /** The last run that ended. */
  run?: desk.Run;
  /** Why the last attempt sent nothing, and what it asked for. */
  refused?: { fault: Fault; call: desk.Call };
  /** What is wrong with the arguments, once an attempt has found fault with them. */
  problems?: Problem[];
}

interface Call extends CallState {
  start: (value: Json, consent?: Partial<Pick<desk.Call, "confirmed" | "skipValidation">>) => void;
  /** Brings the problems up to date after an edit, if any are shown. */
  recheck: (value: Json) => void;
  dismiss: () => void;
}

/** One tool's calls. A call goes on, and its result is kept, while the user looks elsewhere. */
export function useCall(server: string, tool: string): Call {
  const [state = {}, keep] = useKept<CallState>("call", server, tool);
  const [, ask] = useNeed();
  const update = (changes: CallState) => keep((current) => ({ ...current, ...changes }));

  async function send(call: desk.Call): Promise<void> {
    update({ runningID: call.id, refused: undefined, problems: undefined });
    try {
      keep({ run: await backend.CallTool(call) });
    } catch (error) {
      const fault = toFault(error);
      const problems = fault.code === "arguments_invalid" ? fault.problems : undefined;
      update({ runningID: undefined, refused: { fault, call }, problems });
      if (needOf(fault.code)) ask({ server, fault });
    }
  }

  async function recheck(value: Json): Promise<void> {
    if (!state.problems) return;
    const local = unfinished(value);
    // The list's identity marks this check, so that an answer which comes late is dropped.
    const shown = local.length ? local : [...state.problems];
    update({ problems: shown });
    if (local.length) return;
    const found = await backend.Validate(server, tool, stringify(value)).catch(() => []);
    keep((current) => (current?.problems === shown ? { ...current, problems: found ?? [] } : current));
  }

  return {
    ...state,
    recheck,
    dismiss: () => update({ refused: undefined }),
    start: (value, consent) => {
      if (state.runningID) return;
      const problems = unfinished(value);
      if (problems.length) return update({ problems, refused: undefined });
      void send({
        id: newID(),
        server,
        tool,
        argumentsJSON: stringify(value),
        confirmed: false,
        skipValidation: false,
        ...consent,
      });
    },
  };
}
