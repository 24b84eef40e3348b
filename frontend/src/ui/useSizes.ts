import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { GroupProps } from "react-resizable-panels";
import { backend } from "../api/backend";
import { queries } from "../api/queries";

/** The sizes to which the user has dragged a group of panes, in this launch or an earlier one. */
export function useSizes(group: string): Pick<GroupProps, "defaultLayout" | "onLayoutChanged"> {
  const cache = useQueryClient();
  const layouts = queries.layouts();
  return {
    defaultLayout: useQuery(layouts).data?.[group],
    onLayoutChanged(layout, { isUserInteraction }) {
      if (!isUserInteraction) return;
      cache.setQueryData(layouts.queryKey, (all) => ({ ...all, [group]: layout }));
      // If they cannot be stored, they still hold for now.
      backend.KeepLayout(group, layout).catch(() => {});
    },
  };
}
