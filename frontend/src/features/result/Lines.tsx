import { useQueries } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { runs } from "../../api/backend";
import { pageSize, pagesOf, queries } from "../../api/queries";
import { Rejection } from "../../ui/FaultView";
import { Select } from "../../ui/Input";
import { useRows } from "../../ui/useRows";
import { LineText } from "./Matches";
import { PickableLine } from "./PickableLine";

export interface PartProps {
  run: string;
  index: number;
  part: runs.Part;
  /** The text that is searched for. */
  needle: string;
}

interface LinesProps extends PartProps {
  /** The line to bring into sight. */
  target?: number;
}

const lineHeight = 18;

/** Browsers cut off an element at 33 million pixels, so more lines than this are scrolled a stretch at a time. */
const stretch = 1_000_000;

/** A large part stays in the backend; only the lines in sight are fetched. */
export function Lines(props: LinesProps): ReactNode {
  const { t } = useTranslation();
  const [start, setStart] = useState(0);
  const { target } = props;
  useEffect(() => {
    if (target !== undefined) setStart(target - (target % stretch));
  }, [target]);
  const total = props.part.lines ?? 0;
  const starts = Array.from({ length: Math.ceil(total / stretch) }, (_, n) => n * stretch);
  return (
    <div className="flex h-[max(120px,100cqh-26px)] flex-col gap-1.5">
      {starts.length > 1 && (
        <Select
          aria-label={t("result.stretch")}
          value={start}
          onChange={(event) => setStart(Number(event.target.value))}
        >
          {starts.map((from) => (
            <option key={from} value={from}>
              {t("result.range", { from: from + 1, to: Math.min(from + stretch, total) })}
            </option>
          ))}
        </Select>
      )}
      <Stretch key={start} {...props} start={start} count={Math.min(stretch, total - start)} />
    </div>
  );
}

function Stretch({
  run,
  index,
  part,
  needle,
  target,
  start,
  count,
}: LinesProps & { start: number; count: number }): ReactNode {
  const rows = useRows(count, lineHeight);
  const { scroller } = rows;
  useEffect(() => {
    if (target === undefined || target < start || target >= start + count) return;
    scroller.current?.scrollTo({ top: (target - start) * lineHeight - scroller.current.clientHeight / 2 });
  }, [scroller, target, start, count]);
  const visible = rows.visible.map((row) => start + row);
  const stop = start + Math.ceil((scroller.current?.scrollTop ?? 0) / lineHeight);
  const pages = pagesOf(visible);
  const fetched = useQueries({ queries: pages.map((page) => queries.lines(run, index, page)) });
  const error = fetched.find((page) => page.error)?.error;
  if (error) return <Rejection error={error} />;
  return (
    <div
      ref={rows.scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what has the focus
      tabIndex={0}
      className="card mono min-h-0 flex-1 overflow-auto px-3 py-2.5 [overflow-anchor:none]"
    >
      <div style={rows.padding}>
        {visible.map((row) => {
          const line = fetched[pages.indexOf(Math.floor(row / pageSize))]?.data?.[row % pageSize] ?? "";
          return (
            <PickableLine
              key={row}
              run={run}
              part={index}
              line={row}
              text={line}
              stop={row === stop}
              className={`h-[18px] whitespace-pre ${row === target ? "bg-sel" : ""}`}
            >
              <LineText line={line} json={part.json} needle={needle} />
            </PickableLine>
          );
        })}
      </div>
    </div>
  );
}
