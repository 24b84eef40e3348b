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

export function Findings({ findings, onOpen }: FindingsProps): ReactNode {
  return (
    <ul aria-label={t("lint.findings")} className="max-w-[820px] divide-y wrap-anywhere">
      {findings.map(({ tool, severity, path, phrase, fix, fixPhrase, source }, index) => {
        const { tone, Icon } = severities[severity as Severity];
        return (
          <li key={index} className="flex gap-2 py-2">
            <Icon role="img" aria-label={t(`lint.severity.${severity as Severity}`)} className={`mt-0.5 ${tone}`} />
            <div className="min-w-0 flex-1">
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
                {source && (
                  <span className="ml-auto font-sans">
                    <ExternalLink href={source} trusted>
                      {t("lint.source")}
                    </ExternalLink>
                  </span>
                )}
              </p>
              <p>{sentence(say(phrase))}</p>
              <p className="text-dim">{t("lint.fix", { fix: say(fixPhrase, fix) })}</p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
