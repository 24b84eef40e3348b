import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { oauth } from "../../api/backend";
import { say } from "../../locales/backend";
import { joinFacts, sentence } from "../../locales/format";
import { Outcome } from "../doctor/Report";

const states = ["ok", "failed", "skipped"] as const;
const summaryLook = "flex cursor-default list-none gap-1.5 [&::-webkit-details-marker]:hidden";

/** The steps of a sign-in. They stay folded into one line unless one has failed, and then that one is open. */
export function SignInSteps({ steps }: { steps: oauth.Step[] | undefined }): ReactNode {
  const { t } = useTranslation();
  if (!steps?.length) return null;
  const hasFailed = steps.some((step) => step.state === "failed");
  const counts = states.map((state) => {
    const number = steps.filter((step) => step.state === state).length;
    return number > 0 && t(`signIn.counts.${state}`, { number });
  });
  return (
    <details open={hasFailed} className="group/steps mt-2">
      <summary className={`${summaryLook} w-fit items-center text-dim hover:text-fg`}>
        <ChevronRight className="group-open/steps:rotate-90" />
        {t("signIn.summary", { counts: joinFacts(...counts) })}
      </summary>
      <ol aria-label={t("signIn.steps")} className="mt-1.5 divide-y rounded-md border bg-bg">
        {steps.map((step) => (
          <li key={step.name}>
            <Step step={step} />
          </li>
        ))}
      </ol>
    </details>
  );
}

function Step({ step }: { step: oauth.Step }): ReactNode {
  if (!step.exchanges?.length) {
    return (
      <div className="flex gap-1.5 py-1 pr-7 pl-2.5">
        <Verdict step={step} />
      </div>
    );
  }
  return (
    <details open={step.state === "failed"} className="group/step">
      <summary className={`${summaryLook} px-2.5 py-1 hover:bg-fg/5`}>
        <Verdict step={step} />
        <ChevronRight className="mt-[3px] text-dim group-open/step:rotate-90" />
      </summary>
      <div className="space-y-2 px-2.5 pt-0.5 pb-2.5">
        {step.exchanges.map((exchange, index) => (
          <Exchange key={index} exchange={exchange} />
        ))}
      </div>
    </details>
  );
}

function Verdict({ step }: { step: oauth.Step }): ReactNode {
  const { t } = useTranslation();
  const name = t(`signIn.step.${step.name as "token"}`, step.name);
  const verdict = sentence(say(step.verdictPhrase, step.verdict));
  return (
    <>
      <span className="w-40 shrink-0">
        <Outcome state={step.state}>{name}</Outcome>
      </span>{" "}
      <span className={`min-w-0 flex-1 wrap-anywhere ${step.state === "failed" ? "" : "text-dim"}`}>{verdict}</span>
    </>
  );
}

/** A request and its reply, which the backend has masked. */
function Exchange({ exchange }: { exchange: oauth.Exchange }): ReactNode {
  const { t } = useTranslation();
  const text = "mono max-h-40 overflow-auto wrap-anywhere whitespace-pre-wrap";
  return (
    <dl className="card grid grid-cols-[auto_1fr] items-baseline gap-x-3 gap-y-1 px-2.5 py-1.5">
      <dt className="caption">{t("signIn.request")}</dt>
      <dd className={text}>{exchange.request}</dd>
      <dt className="caption">{t("signIn.reply")}</dt>
      <dd className={text}>{exchange.reply || "–"}</dd>
    </dl>
  );
}
