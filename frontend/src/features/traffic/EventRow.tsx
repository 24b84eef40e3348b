import { t } from "i18next";
import { ArrowLeft, ArrowRight, Dot, Globe } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { traffic } from "../../api/backend";
import { formatClock, formatDuration } from "../../locales/format";

const glyphs = { sent: ArrowRight, received: ArrowLeft, http: Globe };

export function isMessage(row: traffic.Row): boolean {
  return row.kind === "sent" || row.kind === "received";
}

export function kindLabel(row: traffic.Row): string {
  return t(`traffic.kind.${row.kind as "sent"}`);
}

function statusOf(row: traffic.Row): string {
  if (row.httpStatus) return String(row.httpStatus);
  if (row.failed) return t("traffic.failed");
  return row.reply ? t("traffic.ok") : "";
}

export const EventRow = memo(function EventRow({
  row,
  showServer,
}: {
  row: traffic.Row;
  showServer: boolean;
}): ReactNode {
  const Glyph = glyphs[row.kind as keyof typeof glyphs] ?? Dot;
  const named = isMessage(row) || row.kind === "http";
  return (
    <span className="mono flex min-w-0 flex-1 items-center gap-3 text-dim *:shrink-0 *:truncate">
      <span>{formatClock(row.at)}</span> {showServer && <span className="w-24">{row.server}</span>}{" "}
      <span className={`flex w-44 items-center gap-1.5 @3xl:w-64 ${isMessage(row) ? "text-fg" : ""}`}>
        <Glyph
          role="img"
          aria-label={kindLabel(row)}
          aria-hidden={!named}
          className={row.kind === "sent" ? "text-acc" : ""}
        />
        <span className="truncate">{(named && row.method) || `${kindLabel(row)} ${row.level ?? ""}`}</span>
      </span>{" "}
      <span className="w-10 @max-2xl:hidden">{row.id && `#${row.id}`}</span>{" "}
      <span className={`w-12 ${row.failed ? "text-bad" : "text-ok"}`}>{statusOf(row)}</span>{" "}
      <span className="w-14 @max-2xl:hidden">{row.ms ? formatDuration(row.ms) : ""}</span>{" "}
      <span className={`min-w-0 flex-1 ${named ? "" : "text-fg"}`}>{row.summary}</span>
    </span>
  );
});
