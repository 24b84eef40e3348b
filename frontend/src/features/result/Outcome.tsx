import { Ban, Check, CircleSlash, LoaderCircle, OctagonX, TriangleAlert, Unplug } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";

const outcomes = {
  running: { tone: "text-acc", icon: <LoaderCircle className="motion-safe:animate-spin" /> },
  success: { tone: "text-ok", icon: <Check strokeWidth={3} /> },
  tool_error: { tone: "text-warn", icon: <TriangleAlert /> },
  rpc_error: { tone: "text-bad", icon: <OctagonX /> },
  failed: { tone: "text-bad", icon: <Unplug /> },
  cancelled: { tone: "text-dim", icon: <CircleSlash /> },
  not_sent: { tone: "text-warn", icon: <Ban /> },
};

export type OutcomeName = keyof typeof outcomes;

/** How a call stands, in a word, a sign and a sentence. */
export function Outcome({
  name,
  facts,
  children,
}: {
  name: OutcomeName;
  facts?: string;
  children?: ReactNode;
}): ReactNode {
  const { t } = useTranslation();
  return (
    <div className="max-h-full shrink-0 overflow-auto px-4 pt-3">
      <div role="status" className="flex h-5 items-center gap-2">
        <h2 className={`flex items-center gap-1.5 font-semibold ${outcomes[name].tone}`}>
          {outcomes[name].icon}
          {t(`outcome.${name}.title`)}
        </h2>
        <p className="text-dim">{facts}</p>
      </div>
      <p className="mt-0.5 text-dim">{t(`outcome.${name}.text`)}</p>
      {children && <div className="mt-3">{children}</div>}
    </div>
  );
}
