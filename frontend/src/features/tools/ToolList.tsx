import { keepPreviousData, useQueries, useQuery } from "@tanstack/react-query";
import { RefreshCw, TriangleAlert } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type desk } from "../../api/backend";
import { pageSize, pagesOf, queries } from "../../api/queries";
import { useKept } from "../../app/memory";
import { Button, IconButton } from "../../ui/Button";
import { Input } from "../../ui/Input";
import { useAttempt } from "../../ui/Toasts";
import { useRows } from "../../ui/useRows";

const rowHeight = 48;

interface ToolListProps {
  server: desk.Server;
  selected: string;
  onSelect: (name: string) => void;
}

/** The backend filters; only the pages in sight are fetched. In the filter, the arrow keys and Enter choose a tool. */
export function ToolList({ server, selected, onSelect }: ToolListProps): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const [filter = "", keepFilter] = useKept<string>("filter", server.name);
  const head = useQuery({ ...queries.tools(server.name, filter, 0), placeholderData: keepPreviousData }).data;
  const rows = useRows(head?.matched ?? 0, rowHeight);
  const pages = pagesOf(rows.visible).filter((page) => page > 0);
  const rest = useQueries({ queries: pages.map((page) => queries.tools(server.name, filter, page)) });

  function toolAt(index: number): desk.ToolSummary | undefined {
    const page = index < pageSize ? head : rest[pages.indexOf(Math.floor(index / pageSize))]?.data;
    return page?.items[index % pageSize];
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    const current = rows.visible.find((index) => toolAt(index)?.name === selected);
    const next = current === undefined ? (rows.visible[0] ?? 0) : current + step;
    const tool = toolAt(next);
    if (!tool) return;
    onSelect(tool.name);
    rows.reveal(next);
  }

  return (
    <>
      <div className="flex items-center gap-1 p-2 pb-1.5">
        <Input
          className=""
          aria-label={t("tools.filter")}
          placeholder={t("tools.filter")}
          value={filter}
          onKeyDown={onKeyDown}
          onText={(text) => {
            keepFilter(text);
            rows.scroller.current?.scrollTo(0, 0);
          }}
        />
        <IconButton
          label={t("tools.refresh")}
          disabled={!server.connected}
          onClick={() => attempt(backend.RefreshTools(server.name))}
        >
          <RefreshCw />
        </IconButton>
      </div>
      {filter && head && (
        <p role="status" className="flex justify-between px-4 pb-1 text-xs text-dim">
          {t("tools.matched", { matched: head.matched, count: head.total })}
          <Button look="link" onClick={() => keepFilter(undefined)}>
            {t("tools.clearFilter")}
          </Button>
        </p>
      )}
      <div ref={rows.scroller} className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        <ul aria-label={t("tools.title")} style={rows.padding}>
          {rows.visible.map((index) => {
            const tool = toolAt(index);
            return (
              <li key={index} style={{ height: rowHeight }} className="pb-px">
                {tool && <ToolRow tool={tool} current={tool.name === selected} onClick={() => onSelect(tool.name)} />}
              </li>
            );
          })}
        </ul>
      </div>
    </>
  );
}

function ToolRow({
  tool,
  current,
  onClick,
}: {
  tool: desk.ToolSummary;
  current: boolean;
  onClick: () => void;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <button type="button" aria-current={current} className="row h-full" onClick={onClick}>
      <span className="min-w-0 flex-1">
        <span className="flex items-center gap-1.5">
          <span title={tool.name} className="mono flex-1 truncate">
            {tool.name}
          </span>{" "}
          {!!tool.warnings?.length && <TriangleAlert role="img" aria-label={t("tools.warned")} className="text-warn" />}
          {tool.destructive && <span className="chip text-bad">{t("tools.destructive")}</span>}
        </span>{" "}
        <span className="block truncate text-xs text-dim">{tool.summary || tool.title}</span>
      </span>
    </button>
  );
}
