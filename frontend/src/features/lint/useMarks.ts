import { useQueries, useQuery } from "@tanstack/react-query";
import type { lint, servers } from "../../api/backend";
import { queries } from "../../api/queries";
import type { Paged } from "../../ui/usePaged";

/** Rows are asked about in blocks, so that scrolling by one row asks nothing again. */
const block = 20;

/** The badges of the tools in sight, by name, as they come. */
export function useMarksInSight(server: string, list: Paged<servers.ToolSummary>): Map<string, lint.Marks> {
  const blocks = [...new Set(list.visible.map((row) => Math.floor(row / block)))]
    .map((number) => Array.from({ length: block }, (_, row) => list.at(number * block + row)?.name ?? []).flat())
    .filter((names) => names.length > 0);
  const answers = useQueries({ queries: blocks.map((names) => queries.marks(server, names)) });
  return new Map(answers.flatMap(({ data = [] }) => data.map((marks) => [marks.name, marks])));
}

export function useMarks(server: string, tool: string): lint.Marks | undefined {
  return useQuery(queries.marks(server, [tool])).data?.[0];
}
