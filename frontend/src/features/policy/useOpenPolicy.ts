import { kept } from "../../app/kept";
import { useKeeper } from "../../app/memory";
import { useGo } from "../../app/route";

/** Goes to the rules and limits in a server's settings. */
export function useOpenPolicy(): (server: string) => void {
  const go = useGo();
  const keep = useKeeper();
  return (name) => {
    keep(kept.showPolicy(), true);
    go({ screen: "server", name, tab: "settings" });
  };
}
