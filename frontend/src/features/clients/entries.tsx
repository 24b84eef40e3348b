import { useQuery } from "@tanstack/react-query";
import { Check, CircleCheck, CircleDashed, Plus, TriangleAlert, X } from "lucide-react";
import { useMemo } from "react";
import type { clients } from "../../api/backend";
import { queries } from "../../api/queries";

export const entryLooks = {
  none: { tone: "text-dim", glyph: <Plus /> },
  launcher: { tone: "text-ok", glyph: <CircleCheck /> },
  plain: { tone: "text-ok", glyph: <Check /> },
  stale: { tone: "text-warn", glyph: <TriangleAlert /> },
  broken: { tone: "text-bad", glyph: <X strokeWidth={2.5} /> },
  foreign: { tone: "text-fg", glyph: <CircleDashed /> },
};

export type EntryState = keyof typeof entryLooks;

/** What a client has under a server's name. */
export function entryOf(client: clients.Client, server: string): { state: EntryState; why?: string } {
  const { state = "none", why } = client.servers.find(({ name }) => name === server) ?? {};
  return { state: state as EntryState, why };
}

/** The clients that have each server, for the user or in the file's project, and whether that entry works. */
export function useInstalledIn(): Map<string, Map<string, EntryState>> {
  const workspace = useQuery(queries.workspace()).data ?? "";
  const user = useQuery(queries.clients("")).data;
  const project = useQuery(queries.clients(workspace)).data;
  return useMemo(() => {
    const installed = new Map<string, Map<string, EntryState>>();
    for (const client of [...(user ?? []), ...(project ?? [])]) {
      for (const { name, state } of client.servers) {
        if (state !== "foreign")
          installed.set(name, new Map(installed.get(name)).set(client.name, state as EntryState));
      }
    }
    return installed;
  }, [user, project]);
}
