import type { ReactNode } from "react";
import type { session } from "../../api/backend";

interface PlotProps {
  samples: session.Sample[];
  /** The latency at the top edge, in milliseconds. */
  ceiling: number;
  label: string;
  className: string;
  /** Shades the area under the line. */
  filled?: boolean;
}

/** A round latency above every answered probe. It has a floor, so that jitter on a fast server looks flat. */
export function ceilingOf(samples: session.Sample[]): number {
  const peak = Math.max(5, ...samples.map((sample) => (sample.ok ? sample.ms : 0)));
  const unit = 10 ** Math.floor(Math.log10(peak));
  return Math.ceil(peak / unit / 2) * 2 * unit;
}

/** Probes over time, stretched to its box. An unanswered one is an upright dashed line. */
export function LatencyPlot({ samples, ceiling, label, className, filled }: PlotProps): ReactNode {
  const start = samples[0]?.at ?? 0;
  const span = (samples.at(-1)?.at ?? 0) - start || 1;
  const x = (sample: session.Sample) => ((sample.at - start) / span) * 100;
  const y = (sample: session.Sample) => 100 - (sample.ms / ceiling) * 100;
  const answered = samples.filter((sample) => sample.ok);
  const last = answered.at(-1);
  const end = last && (samples.length === 1 ? 100 : x(last));
  const line = last && `${answered.map((sample) => `${x(sample)},${y(sample)}`).join(" ")} ${end},${y(last)}`;
  const missed = samples.filter((sample) => !sample.ok).map((sample) => `M${x(sample)} 0V100`);
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      className={`overflow-visible ${className}`}
    >
      {filled && answered[0] && (
        <polygon points={`${x(answered[0])},100 ${line} ${end},100`} className="fill-current opacity-10" />
      )}
      <polyline
        points={line}
        fill="none"
        stroke="currentColor"
        strokeWidth={1.5}
        strokeLinejoin="round"
        vectorEffect="non-scaling-stroke"
      />
      <path d={missed.join("")} className="stroke-bad" strokeDasharray="2 2" vectorEffect="non-scaling-stroke" />
    </svg>
  );
}
