import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { writeLater } from "../../app/laterWrites";
import { useKept } from "../../app/memory";
import { type Json, Source, stringify } from "../../schema/json";
import { useAttempt } from "../../ui/Toasts";

/** What was typed in this launch. It has no value after a reset. */
export interface TypedArguments {
  value?: Json;
  /** Set while the value is one that another screen put there, and that can be had from there again. */
  offeredJSON?: string;
}

/** Sets a tool's arguments, and has them stored for the next launch. Undefined forgets them. */
export function useKeepArguments(server: string, tool: string): (value: Json | undefined) => void {
  const [, keep] = useKept(kept.toolArguments({ server, tool }));
  const [warned, setWarned] = useKept(kept.argumentsNotStored({ server, tool }));
  const attempt = useAttempt();
  return (value) => {
    keep({ value });
    writeLater(JSON.stringify([server, tool]), () => {
      const saving = backend.SaveArguments(server, tool, value === undefined ? "" : stringify(value, "  "));
      // A failure is told once, not after every key.
      if (!warned) attempt(saving);
      return saving.catch(() => setWarned(true));
    });
  };
}

/** A tool's arguments as last typed, in this launch or an earlier one. The value is undefined while they are untouched. */
export function useArguments(server: string, tool: string): { value?: Json; loading: boolean } {
  const [typed] = useKept(kept.toolArguments({ server, tool }));
  const saved = useQuery({ ...queries.savedArguments(server, tool), enabled: !typed });
  const stored = useMemo(() => (saved.data ? new Source(saved.data) : undefined), [saved.data]);
  return { value: typed ? typed.value : stored, loading: !typed && saved.isPending };
}
