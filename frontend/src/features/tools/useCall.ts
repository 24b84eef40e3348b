import { backend, type desk } from "../../api/backend";
import type { Problem } from "../../api/fault";
import { useKept } from "../../app/memory";
import { type Json, stringify } from "../../schema/json";
import { unfinished } from "../../schema/values";
import { type Request, useRequest } from "../result/useRequest";

type Consent = Partial<Pick<desk.Call, "confirmed" | "skipValidation">>;

interface Attempt {
  /** What the last attempt asked for. */
  asked?: { value: Json; consent?: Consent };
  /** What is wrong with the arguments, once an attempt has found fault with them. */
  problems?: Problem[];
}

interface Call extends Attempt, Omit<Request, "send"> {
  start: (value: Json, consent?: Consent) => void;
  /** Brings the problems up to date after an edit, if any are shown. */
  recheck: (value: Json) => void;
}

export function callOf(server: string, tool: string, value: Json, id = ""): desk.Call {
  return { id, server, tool, argumentsJSON: stringify(value), confirmed: false, skipValidation: false };
}

/** One tool's calls. */
export function useCall(server: string, tool: string): Call {
  const { send, ...request } = useRequest(server, "tools", tool);
  const [attempt = {}, keep] = useKept<Attempt>("attempt", server, tool);
  const [, showRun] = useKept("shown run", server, tool);
  const setProblems = (problems: Problem[] | undefined) => keep((current) => ({ ...current, problems }));

  async function start(value: Json, consent?: Consent): Promise<void> {
    if (request.runningID) return;
    const problems = unfinished(value);
    if (problems.length) {
      request.dismiss();
      return setProblems(problems);
    }
    keep({ asked: { value, consent } });
    showRun(undefined);
    const refusal = await send((id) => backend.CallTool({ ...callOf(server, tool, value, id), ...consent }));
    if (refusal?.code === "arguments_invalid") setProblems(refusal.problems);
  }

  async function recheck(value: Json): Promise<void> {
    if (!attempt.problems) return;
    const local = unfinished(value);
    // The list's identity marks this check, so that an answer which comes late is dropped.
    const shown = local.length ? local : [...attempt.problems];
    setProblems(shown);
    if (local.length) return;
    const found = await backend.Validate(server, tool, stringify(value)).catch(() => []);
    keep((current) => (current?.problems === shown ? { ...current, problems: found ?? [] } : current));
  }

  return { ...request, ...attempt, start, recheck };
}
