import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { servers } from "../../api/backend";
import { formatDuration, joinFacts } from "../../locales/format";
import { stateTone } from "../server/State";
import { ceilingOf, LatencyPlot } from "./LatencyPlot";

export function LatencyChart({ server }: { server: servers.Server }): ReactNode {
  const { t, i18n } = useTranslation();
  const samples = server.samples ?? [];
  if (!samples.length) return <p className="card p-4 text-dim">{t("health.noProbes")}</p>;

  const times = samples.flatMap((sample) => (sample.ok ? sample.ms : [])).sort((a, b) => a - b);
  const median = times[Math.floor(times.length / 2)];
  const summary = joinFacts(
    t("health.answered", { answered: times.length, count: samples.length }),
    median !== undefined &&
      t("health.spread", { median: formatDuration(median), slowest: formatDuration(Math.max(...times)) }),
  );
  const ceiling = ceilingOf(samples);
  const clock = (at = 0) => new Date(at).toLocaleTimeString(i18n.language, { hour12: false });
  return (
    <div className="card grid grid-cols-[auto_1fr] gap-x-3 gap-y-2 p-4 pb-2.5 text-2xs text-dim">
      <div className="-my-2 flex flex-col justify-between text-right">
        <span>{formatDuration(ceiling)}</span>
        <span>{formatDuration(ceiling / 2)}</span>
        <span>0</span>
      </div>
      <div className="relative h-28 border-y">
        <div className="h-1/2 border-b border-dashed" />
        <LatencyPlot
          filled
          samples={samples}
          ceiling={ceiling}
          label={summary}
          className={`absolute inset-0 size-full ${stateTone(server)}`}
        />
      </div>
      <div className="col-start-2 flex justify-between">
        <span>{clock(samples[0]?.at)}</span>
        <span aria-hidden>{summary}</span>
        <span>{clock(samples.at(-1)?.at)}</span>
      </div>
    </div>
  );
}
