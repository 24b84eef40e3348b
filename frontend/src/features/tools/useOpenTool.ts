import { useKeeper } from "../../app/memory";
import { useGo } from "../../app/route";

/** Goes to a tool's form, and gives its first field the focus. */
export function useOpenTool(): (server: string, tool: string) => void {
  const go = useGo();
  const keep = useKeeper();
  return (server, tool) => {
    keep(["tool", server], tool);
    keep(["tool view"], undefined);
    keep(["filter", server, "tools"], undefined);
    keep(["focus", server, tool], true);
    go({ screen: "server", name: server });
  };
}
