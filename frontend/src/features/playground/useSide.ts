import { kept } from "../../app/kept";
import { type Keep, useKept } from "../../app/memory";

export type SetupTab = "model" | "tools" | "earlier";

/** A step's request or a call's result, which takes the place of the setup while it is looked at. */
export type Inspected = { step: number } | { trace: string; tool: string };

export function useInspected(conversation: string): [Inspected | undefined, Keep<Inspected>] {
  return useKept(kept.inspected(conversation));
}

/** The tab beside a conversation. Choosing one brings it back into sight. */
export function useSetupTab(conversation: string): [SetupTab, (tab: SetupTab) => void] {
  const [tab = "model", keep] = useKept(kept.setupTab());
  const [, inspect] = useInspected(conversation);
  return [
    tab,
    (next) => {
      inspect(undefined);
      keep(next);
    },
  ];
}
