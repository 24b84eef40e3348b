import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { desk } from "../../api/backend";
import { queries } from "../../api/queries";
import { useKept } from "../../app/memory";
import { formatAge, formatBytes, formatDuration, joinFacts } from "../../locales/format";
import { Button } from "../../ui/Button";
import { FaultView } from "../../ui/FaultView";
import { Empty } from "../../ui/Layout";
import { Warnings } from "../../ui/Notice";
import { shortcutLabel } from "../../ui/shortcuts";
import { Tabs } from "../../ui/Tabs";
import { useNow } from "../../ui/useNow";
import { useCall } from "../tools/useCall";
import { Outcome, type OutcomeName } from "./Outcome";
import { PartView } from "./PartView";

/** Refusals that the arguments' own pane deals with. */
const askedElsewhere = ["arguments_invalid", "confirmation_needed"];

/** How many blocks of a result are drawn at a time. */
const partStep = 50;

export function ResultPane({ server, tool }: { server: string; tool: string }): ReactNode {
  const { t } = useTranslation();
  const { runningID, run, refused } = useCall(server, tool);

  function content(): ReactNode {
    if (runningID) return <Running id={runningID} />;
    if (refused && !askedElsewhere.includes(refused.fault.code)) {
      return (
        <Outcome name="not_sent">
          <FaultView fault={refused.fault} />
        </Outcome>
      );
    }
    if (run) return <Finished key={run.id} run={run} />;
    return (
      <Empty icon={<Play />} title={t("result.none")} text={t("result.noneText", { keys: shortcutLabel("run") })} />
    );
  }

  return (
    <section aria-label={t("result.title")} className="flex min-h-0 flex-1 flex-col">
      {content()}
    </section>
  );
}

function Running({ id }: { id: string }): ReactNode {
  const { t } = useTranslation();
  // There is no run until the server is connected and the call has been sent.
  const { data: run } = useQuery(queries.run(id));
  const now = useNow(true);
  const { progress = 0, total = 0, message = "" } = run?.progress ?? {};
  return (
    <Outcome name="running" facts={run && now - run.startedAt >= 1000 ? formatAge(run.startedAt, now) : undefined}>
      {run?.progress && (
        <>
          {total > 0 && (
            <progress
              aria-label={t("result.progress")}
              value={progress}
              max={total}
              className="progress my-2 block h-1.5 w-full"
            />
          )}
          <p className="wrap-anywhere text-dim">
            {joinFacts(total ? t("result.steps", { progress, total }) : String(progress), message)}
          </p>
        </>
      )}
    </Outcome>
  );
}

function Finished({ run }: { run: desk.Run }): ReactNode {
  const { t } = useTranslation();
  const [view = "result", setView] = useKept<"result" | "raw">("result view");
  const [limit, setLimit] = useState(partStep);

  function parts(raw: boolean): ReactNode {
    const shown = [...run.parts.entries()].filter(([, part]) => (part.kind === "raw") === raw);
    return (
      <div className="flex flex-1 flex-col gap-2 px-4 pt-2 pb-4">
        {!raw && run.error && <FaultView fault={run.error} />}
        {!raw && <Warnings warnings={run.warnings} />}
        {!run.error && shown.length === 0 && <p className="pt-1 text-dim">{t("result.empty")}</p>}
        {shown.slice(0, limit).map(([index, part]) => (
          <PartView key={index} run={run.id} index={index} part={part} />
        ))}
        {shown.length > limit && (
          <Button onClick={() => setLimit(limit + partStep)}>{t("result.more", { left: shown.length - limit })}</Button>
        )}
      </div>
    );
  }

  const answered = run.parts.length > 0 || !run.error;
  return (
    <>
      <Outcome
        name={run.outcome as OutcomeName}
        facts={joinFacts(formatDuration(run.durationMs), run.bytes && formatBytes(run.bytes))}
      >
        {!answered && run.error && <FaultView fault={run.error} />}
      </Outcome>
      {answered && (
        <Tabs
          label={t("result.views")}
          value={view}
          onChange={setView}
          tabs={[
            { id: "result", label: t("result.title"), panel: parts(false) },
            { id: "raw", label: t("result.raw"), panel: parts(true) },
          ]}
        />
      )}
    </>
  );
}
