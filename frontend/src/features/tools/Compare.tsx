import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { history } from "../../api/backend";
import { queries } from "../../api/queries";
import { Diff } from "../../ui/Diff";
import { Rejection } from "../../ui/FaultView";
import { Section } from "../../ui/Layout";
import { RunPicker } from "./RunPicker";

/** What changed from another run, at first the one before, to the run with this id. */
export function Compare({ runs, id }: { runs: history.Page; id: number }): ReactNode {
  const { t } = useTranslation();
  const others = runs.requests.filter((request) => request.id !== id);
  const [from, setFrom] = useState((others.find((request) => request.id < id) ?? others.at(-1))?.id ?? id);
  const { data, error } = useQuery(queries.comparison(from, id));
  return (
    <div className="space-y-2 px-4 pt-2.5 pb-4">
      <div className="flex gap-1.5">
        {t("runs.since")}
        <RunPicker label={t("runs.against")} runs={runs} value={from} except={id} onChange={setFrom} />
      </div>
      <Rejection error={error} />
      {data && <Part title={t("tools.arguments")} text={data.arguments} />}
      {data && <Part title={t("runs.answer")} text={data.result} />}
      {data?.cut && <p className="text-xs text-dim">{t("runs.cut")}</p>}
    </div>
  );
}

function Part({ title, text }: { title: string; text: string }): ReactNode {
  const { t } = useTranslation();
  return <Section title={title}>{text ? <Diff text={text} /> : <p className="text-dim">{t("runs.same")}</p>}</Section>;
}
