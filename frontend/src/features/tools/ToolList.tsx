import { TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { backend, type desk } from "../../api/backend";
import { queries } from "../../api/queries";
import { useKept } from "../../app/memory";
import { Catalog, catalogRowHeight } from "../../ui/Catalog";
import { TwoLines } from "../../ui/PagedList";
import { usePaged } from "../../ui/usePaged";

interface ToolListProps {
  server: desk.Server;
  selected: string;
  onSelect: (name: string) => void;
}

export function ToolList({ server, selected, onSelect }: ToolListProps): ReactNode {
  const { t } = useTranslation();
  const [filter = "", keepFilter] = useKept<string>("filter", server.name, "tools");
  const list = usePaged(
    (page) => queries.tools(server.name, filter, page),
    (page) => page.items,
    catalogRowHeight,
  );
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
      row={(tool) => (
        <TwoLines name={tool.name} detail={tool.summary || tool.title}>
          {!!tool.warnings?.length && <TriangleAlert role="img" aria-label={t("tools.warned")} className="text-warn" />}
          {tool.destructive && <span className="chip text-bad">{t("tools.destructive")}</span>}
        </TwoLines>
      )}
    />
  );
}
