import { t } from "i18next";
import { CircleX, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { lint } from "../../api/backend";
import { say } from "../../locales/backend";
import { joinFacts, sentence } from "../../locales/format";
import { Button } from "../../ui/Button";
import { ExternalLink } from "../../ui/ExternalLink";

export const severities = {
  error: { tone: "text-bad", Icon: CircleX },
  warning: { tone: "text-warn", Icon: TriangleAlert },
};
export type Severity = keyof typeof severities;

export function countOf(findings: lint.Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

export function describeCounts(errors: number, warnings: number): string {
  return joinFacts(errors && t("lint.error", { count: errors }), warnings && t("lint.warning", { count: warnings }));
}

interface FindingsProps {
  findings: lint.Finding[];
  /** With it, each finding names its tool and leads there. */
  onOpen?: (tool: string) => void;
}

/** Puts together the findings that differ only in their place, in the order in which each first comes. */
export function grouped(findings: lint.Finding[]): { finding: lint.Finding; places: lint.Finding[] }[] {
  const groups = new Map<string, { finding: lint.Finding; places: lint.Finding[] }>();
  for (const finding of findings) {
    const key = JSON.stringify([finding.rule, finding.reason, finding.fix]);
    const group = groups.get(key) ?? { finding, places: [] };
    group.places.push(finding);
    groups.set(key, group);
  }
  return [...groups.values()];
}

export function Findings({ findings, onOpen }: FindingsProps): ReactNode {
  return (
    <ul aria-label={t("lint.findings")} className="max-w-[820px] divide-y wrap-anywhere">
      {grouped(findings).map(({ finding: { severity, phrase, fix, fixPhrase, source }, places }, index) => {
        const { tone, Icon } = severities[severity as Severity];
        return (
          <li key={index} className="flex gap-2 py-2">
            <Icon role="img" aria-label={t(`lint.severity.${severity as Severity}`)} className={`mt-0.5 ${tone}`} />
            <div className="min-w-0 flex-1">
              <p className="flex justify-between gap-2">
                {sentence(say(phrase))}
                {source && (
                  <span className="shrink-0 text-xs">
                    <ExternalLink href={source} trusted>
                      {t("lint.source")}
                    </ExternalLink>
                  </span>
                )}
              </p>
              <p className="text-dim">{t("lint.fix", { fix: say(fixPhrase, fix) })}</p>
              <div className="mt-1">
                {places.map((place, index) => (
                  <Place key={index} finding={place} onOpen={onOpen} />
                ))}
              </div>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

function Place({ finding, onOpen }: { finding: lint.Finding } & Pick<FindingsProps, "onOpen">): ReactNode {
  const { tool, path } = finding;
  return (
    <p className="mono flex flex-wrap gap-x-2 text-dim">
      {onOpen && tool && (
        <Button
          look="link"
          className="max-w-full"
          aria-label={t("lint.openTool", { tool })}
          onClick={() => onOpen(tool)}
        >
          <span className="truncate">{tool}</span>
        </Button>
      )}
      {path}
    </p>
  );
}
