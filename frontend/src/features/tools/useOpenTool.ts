import { kept } from "../../app/kept";
import { useKeeper } from "../../app/memory";
import { useGo } from "../../app/route";

/** Goes to a tool's form, and gives its first field the focus. */
export function useOpenTool(): (server: string, tool: string) => void {
  const go = useGo();
  const keep = useKeeper();
  return (server, tool) => {
    keep(kept.chosenTool(server), tool);
    keep(kept.toolView(), undefined);
    keep(kept.listFilter({ server, kind: "tools" }), undefined);
    keep(kept.wantsFocus({ server, tool }), true);
    go({ screen: "server", name: server });
  };
}
