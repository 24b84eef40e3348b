import { useKept } from "../../app/memory";

type ToolView = "form" | "json" | "schema";

/** The chosen tab, which stays while the user goes from tool to tool. */
export function useToolView(): [ToolView, (view: ToolView) => void] {
  const [view = "form", setView] = useKept<ToolView>("tool view");
  return [view, setView];
}
