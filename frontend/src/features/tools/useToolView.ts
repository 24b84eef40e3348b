import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";

export type ToolView = "form" | "json" | "schema";

/** The chosen tab, which stays while the user goes from tool to tool. */
export function useToolView(): [ToolView, (view: ToolView) => void] {
  const [view = "form", setView] = useKept(kept.toolView());
  return [view, setView];
}
