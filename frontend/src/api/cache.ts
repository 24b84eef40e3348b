import { QueryClient } from "@tanstack/react-query";
import { EventsOn } from "../../wailsjs/runtime/runtime";
import { queries } from "./queries";

/** The first part of a query's key is the topic of the change event that makes it stale. */
export function createCache(): QueryClient {
  const cache = new QueryClient({
    defaultOptions: {
      queries: { staleTime: Infinity, retry: false, networkMode: "always" },
      mutations: { networkMode: "always", gcTime: 0 },
    },
  });
  EventsOn("change", (change: { topics: string[] }) => {
    for (const topic of change.topics) void refresh(cache, topic);
  });
  // Other programs can change the keyring, and it does not tell us. A locked one is left alone:
  // declining its prompt gives this window the focus, which would bring the prompt back.
  window.addEventListener("focus", () => {
    const { data, fetchStatus } = cache.getQueryState(queries.secrets().queryKey) ?? {};
    if (fetchStatus === "idle" && !data?.keyringError) void refresh(cache, "secrets");
  });
  return cache;
}

/** Fetches a topic again. A fetch under way may predate the change, so it is followed by another. */
export async function refresh(cache: QueryClient, topic: string): Promise<void> {
  const filter = { queryKey: [topic] };
  const wasFetching = cache.isFetching(filter) > 0;
  await cache.invalidateQueries(filter, { cancelRefetch: false });
  if (wasFetching) await cache.invalidateQueries(filter, { cancelRefetch: false });
}
