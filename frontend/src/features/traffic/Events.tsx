import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { traffic } from "../../api/backend";
import { queries } from "../../api/queries";
import { Button } from "../../ui/Button";
import { ListFilter, PagedList } from "../../ui/PagedList";
import { ToggleChip } from "../../ui/ToggleChip";
import { usePaged } from "../../ui/usePaged";
import { EventDetail } from "./EventDetail";
import { EventRow, LogRow } from "./EventRow";
import { useTail } from "./useTail";

const rowHeight = 24;

/** Makes a field as low as the chips beside it. */
export const compact = "min-h-6! py-0.5! text-xs";

interface EventsProps {
  filter: traffic.Filter;
  /** Shows the events as the lines of a log. */
  log: boolean;
  onText: (text: string) => void;
  /** Further controls of the filter. */
  children: ReactNode;
}

/** The events that a filter chooses, beside the one that is open. */
export function Events({ filter, log, onText, children }: EventsProps): ReactNode {
  const { t } = useTranslation();
  const [seq, setSeq] = useState<number>();
  const list = usePaged(
    (page) => queries.traffic(filter, page),
    (page) => page.rows,
    rowHeight,
  );
  const Row = log ? LogRow : EventRow;
  const tail = useTail(list);
  const choice = {
    list,
    isCurrent: (row: traffic.Row) => row.seq === seq,
    onSelect: (row: traffic.Row) => {
      tail.setFollowing(false);
      setSeq(row.seq);
    },
  };
  const empty = (
    <p className="m-auto flex gap-2 text-dim">
      {t(filter.text ? "traffic.noMatch" : log ? "traffic.noLog" : "traffic.none")}
      {filter.text && (
        <Button look="link" onClick={() => onText("")}>
          {t("tools.clearFilter")}
        </Button>
      )}
    </p>
  );
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 px-4 py-1.5">
        <ListFilter
          {...choice}
          className={`${compact} w-44!`}
          label={t("traffic.filter")}
          value={filter.text}
          stay={tail.following}
          onText={onText}
        />
        {children}
        <p className="flex-1 truncate text-right text-xs text-dim tabular-nums">
          {t("traffic.count", { count: list.count })}
        </p>
        <ToggleChip label={t("traffic.follow")} pressed={tail.following} onChange={tail.setFollowing} />
      </div>
      <div className="flex min-h-0 flex-1">
        <div className="@container flex min-w-0 flex-1 flex-col">
          <PagedList
            {...choice}
            label={t("traffic.events")}
            empty={empty}
            onScroll={tail.onScroll}
            row={(row) => <Row row={row} showServer={!filter.server} />}
          />
        </div>
        {seq !== undefined && (
          <div className="w-[42%] overflow-auto rounded-tl-lg border-t border-l px-3 pt-1 pb-3">
            <EventDetail seq={seq} onClose={() => setSeq(undefined)} />
          </div>
        )}
      </div>
    </>
  );
}
