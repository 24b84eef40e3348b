import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { queries } from "../../api/queries";

/** How the checks stand, in the two words that matter most. */
export function ChecksMark(): ReactNode {
  const { t } = useTranslation();
  const checks = useQuery(queries.checks());
  const pins = useQuery(queries.pins());
  if (checks.error || pins.error) return <span className="text-bad">{t("state.invalid")}</span>;
  // A check that cannot be read counts as failed, even before it is run.
  const broken = new Set(checks.data?.checks.filter(({ error }) => error).map(({ id }) => id));
  const results = checks.data?.results.filter(({ id }) => !broken.has(id)) ?? [];
  const inState = (state: string) => results.filter((result) => result.state === state).length;
  const drifted = pins.data?.reduce((sum, { changed }) => sum + changed, 0);
  const marks = [
    [inState("running"), "checks.tally.running", "text-acc"],
    [inState("failed") + broken.size, "checks.tally.failed", "text-bad"],
    [drifted, "pins.driftCount", "text-warn"],
    [inState("passed"), "checks.tally.passed", "text-dim"],
  ] as const;
  const [count = 0, text, tone] = marks.find(([count]) => count) ?? [];
  return text && <span className={tone}>{t(text, { count })}</span>;
}
