import { useFilterKey, useMenuAndKeys } from "./shortcuts";
import { type Action, useActions } from "./useActions";

/** Performs the actions that are chosen in the menu bar or by their keys. The window calls it once. */
export function useActionListeners(): void {
  const actions: Record<string, Action> = useActions();
  useMenuAndKeys((id) => actions[id]?.onSelect);
  useFilterKey();
}
