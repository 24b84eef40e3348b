import { type ReactNode, useEffect, useEffectEvent, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { formatDuration } from "../../locales/format";
import { ListFilter, PagedList } from "../../ui/PagedList";
import { ToggleChip } from "../../ui/ToggleChip";
import { useRows } from "../../ui/useRows";
import { inState, listed, type Row } from "./rows";
import { StateMark } from "./StateMark";

const rowHeight = 30;

interface CheckListProps {
  groups: Row[];
  current: Row;
  onSelect: (row: Row) => void;
}

export function CheckList({ groups, current, onSelect }: CheckListProps): ReactNode {
  const { t } = useTranslation();
  const [filter = "", setFilter] = useKept(kept.checksFilter());
  const [failedOnly = false, setFailedOnly] = useKept(kept.failedChecksOnly());
  const items = useMemo(() => listed(groups, filter, failedOnly), [groups, filter, failedOnly]);
  const rows = useRows(items.length, rowHeight);
  const reveal = useEffectEvent((id: string) => {
    const position = items.findIndex((row) => row.id === id);
    if (position >= 0) rows.reveal(position);
  });
  useEffect(() => reveal(current.id), [current.id]);
  const choice = {
    list: { ...rows, head: items, error: undefined, refetch: () => {}, at: (index: number) => items[index] },
    isCurrent: ({ id }: Row) => id === current.id,
    onSelect,
  };
  return (
    <>
      <div className="flex items-center gap-2 p-2 pb-1.5">
        <ListFilter {...choice} label={t("checks.filter")} value={filter} onText={setFilter} />
        <ToggleChip label={t("checks.state.failed")} pressed={failedOnly} onChange={setFailedOnly} />
      </div>
      <PagedList
        {...choice}
        label={t("checks.title")}
        empty={<p className="p-2 text-dim">{t("checks.noMatch")}</p>}
        row={(row) => <Line row={row} />}
      />
    </>
  );
}

function Line({ row: { name, state, members, pins, result } }: { row: Row }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      {!members && <StateMark state={state} />}{" "}
      <span title={name} className={`flex-1 truncate ${members ? "font-semibold" : ""}`}>
        {name}
      </span>{" "}
      <span className="text-xs whitespace-nowrap text-dim tabular-nums">
        {members && t("checks.passedOf", { passed: inState(members, "passed").length, count: members.length })}
        {!!pins?.changed && <span className="text-warn">{t("pins.driftCount", { count: pins.changed })}</span>}
        {!!result?.durationMs && formatDuration(result.durationMs)}
      </span>
    </>
  );
}
