import { Check, Circle, X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { copyText, type doctor } from "../../api/backend";
import { say } from "../../locales/backend";
import { Button } from "../../ui/Button";
import { useAttempt, useNotify } from "../../ui/Toasts";

const looks = {
  ok: { tone: "text-ok", Glyph: Check },
  failed: { tone: "font-semibold text-bad", Glyph: X },
  skipped: { tone: "text-dim [&>svg]:scale-75", Glyph: Circle },
};

/** The name of a stage or a step, after the sign of how it went. */
export function Outcome({ state, children }: { state: string; children: ReactNode }): ReactNode {
  const { t } = useTranslation();
  const { tone, Glyph } = looks[state as keyof typeof looks];
  return (
    <span className={`flex items-center gap-1 ${tone}`}>
      <Glyph role="img" aria-label={t(`doctor.state.${state as "ok"}`)} strokeWidth={2.5} />
      {children}
    </span>
  );
}

/** The steps of connecting, and how far they got. */
export function Stages({ stages }: { stages: doctor.Stage[] }): ReactNode {
  const { t } = useTranslation();
  return (
    <ol aria-label={t("doctor.stages")} className="mt-1 mb-2 flex flex-wrap gap-x-5 gap-y-1 last:mb-0">
      {stages.map(({ name, state, detail, phrase }) => (
        <li key={name} title={say(phrase, detail)}>
          <Outcome state={state}>
            {t(`doctor.stage.${name as "settings"}`, name)}
            {detail && (
              <span className="max-w-36 truncate text-xs text-dim">
                {name === "command" ? detail.split(/[\\/]/).pop() : say(phrase, detail)}
              </span>
            )}
          </Outcome>
        </li>
      ))}
    </ol>
  );
}

export function CopyReport({ report }: { report: doctor.Report }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const notify = useNotify();
  return (
    <Button onClick={() => attempt(copyText(report.text).then(() => notify(t("doctor.copied"))))}>
      {t("doctor.copy")}
    </Button>
  );
}
