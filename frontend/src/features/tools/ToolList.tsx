import { type ReactNode, useEffect } from "react";
import { backend, type servers } from "../../api/backend";
import { queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { Catalog, catalogRowHeight } from "../../ui/Catalog";
import { TwoLines } from "../../ui/PagedList";
import { usePaged } from "../../ui/usePaged";
import { Badges, Tokens } from "../lint/Badges";
import { useMarksInSight } from "../lint/useMarks";

interface ToolListProps {
  server: servers.Server;
  selected: string;
  onSelect: (name: string) => void;
}

export function ToolList({ server, selected, onSelect }: ToolListProps): ReactNode {
  const [filter = "", keepFilter] = useKept(kept.listFilter({ server: server.name, kind: "tools" }));
  const list = usePaged(
    (page) => queries.tools(server.name, filter, page),
    (page) => page.items,
    catalogRowHeight,
  );
  const marks = useMarksInSight(server.name, list);
  // A tool can be chosen from elsewhere, such as the palette.
  const position = list.head?.items.findIndex((tool) => tool.name === selected) ?? -1;
  const { reveal } = list;
  useEffect(() => {
    if (position >= 0) reveal(position);
  }, [position, reveal]);
  return (
    <Catalog
      kind="tools"
      list={list}
      filter={filter}
      onFilter={keepFilter}
      refresh={server.connected ? () => backend.RefreshTools(server.name) : undefined}
      isCurrent={(tool) => tool.name === selected}
      onSelect={(tool) => onSelect(tool.name)}
      row={(tool) => {
        const own = marks.get(tool.name);
        return (
          <TwoLines name={tool.name} detail={tool.summary || tool.title} figure={own && <Tokens marks={own} />}>
            <Badges tool={tool} marks={own} />
          </TwoLines>
        );
      }}
    />
  );
}
