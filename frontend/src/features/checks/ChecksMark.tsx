import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { queries } from "../../api/queries";
import { groupsOf, inState } from "./rows";

/** How the checks stand, in the two words that matter most. */
export function ChecksMark(): ReactNode {
  const { t } = useTranslation();
  const checks = useQuery(queries.checks());
  const pins = useQuery(queries.pins());
  if (checks.error || pins.error) return <span className="text-bad">{t("state.invalid")}</span>;
  const groups = checks.data ? groupsOf(checks.data, pins.data ?? []) : [];
  const rows = groups.flatMap(({ members = [] }) => members);
  const drifted = pins.data?.reduce((sum, { changed }) => sum + changed, 0);
  const marks = [
    [inState(rows, "running").length, "checks.tally.running", "text-acc"],
    [inState(rows, "failed").length, "checks.tally.failed", "text-bad"],
    [drifted, "pins.driftCount", "text-warn"],
    [inState(rows, "passed").length, "checks.tally.passed", "text-dim"],
  ] as const;
  const [count = 0, text, tone] = marks.find(([count]) => count) ?? [];
  return text && <span className={tone}>{t(text, { count })}</span>;
}
