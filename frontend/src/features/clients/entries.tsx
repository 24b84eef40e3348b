import { useQuery } from "@tanstack/react-query";
import { Check, CircleCheck, CircleDashed, Plus, TriangleAlert, X } from "lucide-react";
import { useMemo } from "react";
import type { desk } from "../../api/backend";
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
export function entryOf(host: desk.Host, server: string): { state: EntryState; why?: string } {
  const { state = "none", why } = host.servers.find(({ name }) => name === server) ?? {};
  return { state: state as EntryState, why };
}

/** The clients that have each server, for the user or in the file's project, and whether that entry works. */
export function useInstalledIn(): Map<string, Map<string, EntryState>> {
  const workspace = useQuery(queries.workspace()).data ?? "";
  const user = useQuery(queries.hosts("")).data;
  const project = useQuery(queries.hosts(workspace)).data;
  return useMemo(() => {
    const installed = new Map<string, Map<string, EntryState>>();
    for (const host of [...(user ?? []), ...(project ?? [])]) {
      for (const { name, state } of host.servers) {
        if (state !== "foreign") installed.set(name, new Map(installed.get(name)).set(host.name, state as EntryState));
      }
    }
    return installed;
  }, [user, project]);
}
