import { backend, type doctor } from "../../api/backend";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { useGo } from "../../app/route";

/** It has neither a report nor an error while it runs. */
export interface Checkup {
  report?: doctor.Report;
  /** When the report came, in Unix milliseconds. It says nothing of a later connection. */
  at?: number;
  error?: unknown;
}

/** A diagnosis that the user asks for, which is shown on the server's Health tab. */
export function useCheckup(name: string): { checkup?: Checkup; start: () => void; dismiss: () => void } {
  const go = useGo();
  const [checkup, keep] = useKept(kept.checkup(name));
  function start(): void {
    keep({});
    go({ screen: "server", name, tab: "health" });
    backend.Diagnose(name).then(
      // A failure becomes the server's own, and gets its card.
      (report) => keep(report.ok ? { report, at: Date.now() } : undefined),
      (error: unknown) => keep({ error }),
    );
  }
  return { checkup, start, dismiss: () => keep(undefined) };
}
