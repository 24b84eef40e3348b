import { backend } from "../../api/backend";
import { kept } from "../../app/kept";
import { flushWrites } from "../../app/laterWrites";
import { useEachKeeper } from "../../app/memory";

/** Clears the history of one server, or with "" of all, and the arguments and results that the page still holds. */
export function useClearHistory(): (server: string) => Promise<void> {
  const keepEach = useEachKeeper();
  return async (server) => {
    // Arguments that wait to be stored would otherwise come back.
    await flushWrites();
    await backend.ClearHistory(server);
    const anyTool = { server, tool: "" };
    keepEach(kept.toolArguments(anyTool), undefined);
    keepEach(kept.attempt(anyTool), undefined);
    keepEach(kept.shownRun(anyTool), undefined);
    for (const kind of ["tools", "resources", "resourceTemplates", "prompts"] as const) {
      const anyEntry = { server, kind, name: "" };
      keepEach(kept.itemValues(anyEntry), undefined);
      // A request that is under way goes on.
      keepEach(kept.request(anyEntry), (request) => ({ runningID: request?.runningID }));
    }
  };
}
