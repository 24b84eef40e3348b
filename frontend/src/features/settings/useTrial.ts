import { useEffect, useState } from "react";
import { backend, newID, type servers } from "../../api/backend";
import { toFault } from "../../api/fault";

interface Trial {
  running: boolean;
  result?: servers.Trial;
  start: (edit: servers.Edit) => void;
  /** Cancels a test under way, and forgets the result. */
  reset: () => void;
}

/** The form's connection test. Leaving the form cancels it. `complete` fills in what the user may leave out. */
export function useTrial(complete: (edit: servers.Edit) => Promise<servers.Edit>): Trial {
  const [test, setTest] = useState<{ id: string; result?: servers.Trial }>();
  const runningID = test?.result ? undefined : test?.id;
  useEffect(() => (runningID ? () => void backend.Cancel(runningID) : undefined), [runningID]);

  async function start(edit: servers.Edit): Promise<void> {
    const id = newID();
    setTest({ id });
    const testing = complete(edit).then((whole) => backend.TestServer(id, whole));
    const result = await testing.catch((error: unknown) => ({
      error: toFault(error),
      serverName: "",
      protocolVersion: "",
      tools: 0,
      durationMs: 0,
    }));
    setTest((current) => (current?.id === id ? { id, result } : current));
  }

  return { running: !!runningID, result: test?.result, start, reset: () => setTest(undefined) };
}
