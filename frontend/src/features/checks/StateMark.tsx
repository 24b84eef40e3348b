import { t } from "i18next";
import { Check, CircleDashed, CircleSlash, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import type { CheckState } from "./rows";

const looks = {
  waiting: { tone: "text-dim", icon: <CircleDashed className="scale-85" /> },
  running: { tone: "text-acc", icon: <LoaderCircle className="motion-safe:animate-spin" /> },
  passed: { tone: "text-ok", icon: <Check strokeWidth={3} /> },
  failed: { tone: "text-bad", icon: <X strokeWidth={3} /> },
  skipped: { tone: "text-dim", icon: <CircleSlash className="scale-85" /> },
};

/** A check's state as a sign, and with `worded` in a word too. */
export function StateMark({ state, worded }: { state: CheckState; worded?: boolean }): ReactNode {
  const word = t(`checks.state.${state}`);
  return (
    <span title={word} className={`relative flex shrink-0 items-center gap-1.5 font-semibold ${looks[state].tone}`}>
      {looks[state].icon}
      <span className={worded ? "" : "sr-only"}>{word}</span>
    </span>
  );
}
