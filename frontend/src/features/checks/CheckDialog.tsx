import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type checks, type runs } from "../../api/backend";
import { toFault } from "../../api/fault";
import { queries } from "../../api/queries";
import { useGo } from "../../app/route";
import type { CheckTask } from "../../app/task";
import { problemAt, say } from "../../locales/backend";
import { sentence } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";
import { TextField } from "../../ui/TextField";
import { useNotify } from "../../ui/Toasts";
import { useShowProblem } from "../../ui/useShowProblem";
import { Parts } from "../result/Parts";
import { type LinePlace, Picking } from "../result/PickableLine";
import { ExpectFields } from "./ExpectFields";
import { holds, toggled, withoutBlanks } from "./expectations";
import { useChosenCheck } from "./useTest";

type CheckDialogProps = CheckTask & { onClose: () => void };

/** Edits a check, or a new one, beside the result of a run of it. */
export default function CheckDialog({ check, runID = "", ...props }: CheckDialogProps): ReactNode {
  const saved = useQuery(queries.checks());
  const run = useQuery({ ...queries.run(runID), enabled: !!runID });
  if (saved.isLoading || run.isLoading) return null;
  if (check.id) return <Editor {...props} check={check} run={run.data} />;
  const taken = new Set(saved.data?.checks.map(({ name }) => name));
  let name = check.tool;
  for (let number = 2; taken.has(name); number++) name = `${check.tool} ${number}`;
  const error = run.data?.outcome === "tool_error" || run.data?.outcome === "rpc_error";
  return <Editor {...props} check={{ ...check, name, expect: { ...check.expect, error } }} run={run.data} />;
}

function Editor({ check, run, pick: first, onClose }: CheckDialogProps & { run?: runs.Run }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const notify = useNotify();
  const [, choose] = useChosenCheck();
  const [draft, setDraft] = useState(check);
  const [picks, setPicks] = useState<Record<string, checks.Expect>>({});

  const save = useMutation({
    mutationFn: (asked: { check: checks.Check; confirmed: boolean }) => backend.SaveCheck(asked.check, asked.confirmed),
    onSuccess: (_, { check: { name } }) => {
      choose({ id: "", name: name.trim() });
      if (!check.id)
        notify(t("checks.saved", { name }), { label: t("checks.show"), perform: () => go({ screen: "checks" }) });
      onClose();
    },
  });
  const pick = useMutation({
    mutationFn: ({ part, line }: LinePlace) => backend.ExpectAt(run?.id ?? "", part, line),
    onSuccess: (one, { part, line }) => {
      setPicks((picks) => ({ ...picks, [`${part} ${line}`]: one }));
      setDraft((draft) => ({ ...draft, expect: toggled(draft.expect, one) }));
      save.reset();
    },
  });
  const unpicked = useRef(first);
  const pickFirst = useEffectEvent(() => {
    if (unpicked.current) pick.mutate(unpicked.current);
    unpicked.current = undefined;
  });
  useEffect(() => pickFirst(), []);

  function isPicked({ part, line }: LinePlace): boolean {
    const one = picks[`${part} ${line}`];
    return !!one && holds(draft.expect, one);
  }
  function change(part: Partial<checks.Check>): void {
    setDraft({ ...draft, ...part });
    save.reset();
  }
  function submit(confirmed: boolean): void {
    // The paths of problems must name the rows on the screen.
    const tidy = { ...draft, expect: withoutBlanks(draft.expect) };
    setDraft(tidy);
    save.mutate({ check: tidy, confirmed });
  }

  const fields = useShowProblem(save.error);
  const problems = (save.error && toFault(save.error).problems) || [];
  const besideFields = problems.some(({ path }) => /^\/(name|argumentsJSON|expect\/)/.test(path));
  const failure = (!besideFields && save.error) || pick.error;
  const refusal = save.error && toFault(save.error);
  const guess = refusal?.code === "confirmation_needed" && (
    <Notice tone="warn">
      <p className="font-medium">{say(refusal.phrase)}</p>
      <p className="text-dim">{sentence(say(refusal.hintPhrase))}</p>
    </Notice>
  );
  const result = run && (
    <Picking value={{ run: run.id, pick: pick.mutate, isPicked }}>
      <p className="mb-2 text-dim">{t(run.parts.length ? "expect.pickText" : "checks.noAnswer")}</p>
      {run.parts.length > 0 && <Parts server={check.server} run={run} />}
    </Picking>
  );
  return (
    <Dialog
      title={t(check.id ? "checks.editTitle" : "checks.save")}
      description={t("checks.editText", { tool: check.tool, server: check.server })}
      action={t("common.save")}
      disabled={save.isPending || pick.isPending}
      problem={guess || (failure && <Rejection error={failure} />)}
      alternative={guess && <Button onClick={() => submit(true)}>{t("checks.saveAnyway")}</Button>}
      aside={result}
      onSubmit={() => submit(false)}
      onClose={onClose}
    >
      <div ref={fields} className="space-y-3">
        <TextField
          label={t("checks.name")}
          caption={t("checks.name")}
          value={draft.name}
          problem={problemAt(problems, "/name")}
          onText={(name) => change({ name })}
        />
        <ExpectFields expect={draft.expect} problems={problems} onChange={(expect) => change({ expect })} />
        <TextField
          multiline
          label={t("tools.argumentsJSON")}
          caption={t("tools.arguments")}
          value={draft.argumentsJSON}
          problem={problemAt(problems, "/argumentsJSON")}
          onText={(argumentsJSON) => change({ argumentsJSON })}
        />
      </div>
    </Dialog>
  );
}
