import { useQueryClient } from "@tanstack/react-query";
import { backend, type checks, newID } from "../../api/backend";
import { refresh } from "../../api/cache";
import { kept } from "../../app/kept";
import { type Keep, useKept } from "../../app/memory";
import { useAttempt } from "../../ui/Toasts";

interface Test {
  running: boolean;
  /** Without a choice it runs all. It does nothing while a run is under way. */
  start: (choice?: Partial<checks.Test>) => void;
  cancel: () => void;
}

/** The run of checks, which goes on while the user looks elsewhere. */
export function useTest(): Test {
  const cache = useQueryClient();
  const attempt = useAttempt();
  const [runningID, keep] = useKept(kept.runningTestID());
  async function run(choice?: Partial<checks.Test>): Promise<void> {
    const id = newID();
    keep(id);
    try {
      await backend.Test({ id, confirmed: false, ...choice });
      await refresh(cache, "checks");
    } finally {
      keep(undefined);
    }
  }
  return {
    running: !!runningID,
    start: (choice) => !runningID && attempt(run(choice)),
    cancel: () => runningID && attempt(backend.Cancel(runningID)),
  };
}

/** A row of the Checks screen. A check's id changes with its text, so its name finds it after an edit. */
export interface ChosenCheck {
  id: string;
  name: string;
}

export function useChosenCheck(): [ChosenCheck | undefined, Keep<ChosenCheck>] {
  return useKept(kept.chosenCheck());
}
