import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { shortcutLabel, shortcuts } from "../../actions/shortcuts";
import { backend, type chat } from "../../api/backend";
import type { Problem } from "../../api/fault";
import { queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { say, sayProblem } from "../../locales/backend";
import { sentence } from "../../locales/format";
import { SchemaForm } from "../../schema/form/SchemaForm";
import { indented, type Json, Source, stringify } from "../../schema/json";
import { readShape } from "../../schema/shape";
import { unfinished } from "../../schema/values";
import { Button } from "../../ui/Button";
import { Rejection } from "../../ui/FaultView";
import { FieldError, TextArea } from "../../ui/Input";
import { Segments } from "../../ui/Segments";

/** Where a call is: its conversation, its step and its position there, counted from 0. */
export interface CallPlace {
  id: string;
  step: number;
  index: number;
}

/** A call that waits for the user. It starts as JSON, which shows all that the model wrote and nothing else. */
export function Approval({ call, place }: { call: chat.Call; place: CallPlace }): ReactNode {
  const { id, step, index } = place;
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const schema = useQuery(queries.tool(call.server, call.tool)).data?.inputSchemaJSON;
  const shape = useMemo(() => (schema === undefined ? undefined : readShape(schema)), [schema]);
  const proposed = useMemo(() => new Source(indented(call.argumentsJSON)), [call.argumentsJSON]);
  const [edited, keepEdited] = useKept(kept.editedCall(place, call.argumentsJSON));
  const [view = "json", setView] = useKept(kept.approvalView(place));
  const [problems, setProblems] = useState<Problem[]>([]);
  const value = edited ? edited.value : proposed;

  const decide = useMutation({
    mutationFn: async (run: boolean) => {
      const argumentsJSON = run && edited ? stringify(value) : "";
      const found = run && edited ? unfinished(value) : [];
      if (argumentsJSON && !found.length)
        found.push(...((await backend.Validate(call.server, call.tool, argumentsJSON)) ?? []));
      setProblems(found);
      if (found.length) return;
      // The focus would be lost with this form. It goes to another call that asks, or else to the composer.
      const others = [...document.querySelectorAll<HTMLElement>("[data-approval], [data-composer]")];
      const next = others.find((other) => other !== form.current);
      await backend.Decide(id, step, index, { run, argumentsJSON });
      next?.focus();
    },
  });
  function change(next: Json | undefined): void {
    keepEdited(next === undefined ? undefined : { value: next });
    setProblems([]);
    decide.reset();
  }

  return (
    <form
      ref={form}
      data-approval
      tabIndex={-1}
      aria-label={t("playground.waits", { tool: call.tool })}
      className="group/approval space-y-2 rounded-b-lg px-3 py-2"
      onSubmit={(event) => event.preventDefault()}
      onKeyDown={(event) =>
        event.key === shortcuts.run.key && (event.ctrlKey || event.metaKey) && !event.repeat && decide.mutate(true)
      }
    >
      <div className="flex items-start justify-between gap-2">
        <p className="min-w-0 wrap-anywhere">{sentence(say(call.questionPhrase, call.question))}</p>
        {shape && (
          <div className="shrink-0">
            <Segments
              label={t("call.view")}
              value={view}
              options={(["json", "form"] as const).map((option) => ({ value: option, label: t(`tools.${option}`) }))}
              onChange={setView}
            />
          </div>
        )}
      </div>
      {shape && view === "form" ? (
        <SchemaForm shape={shape} value={value} onChange={change} problems={problems} />
      ) : (
        <div>
          <TextArea
            aria-label={t("tools.argumentsJSON")}
            aria-invalid={problems.length > 0}
            value={stringify(value, "  ")}
            onText={(text) => change(new Source(text))}
          />
          <FieldError
            message={problems
              .map((problem) => (problem.path ? `${problem.path}: ` : "") + sayProblem(problem))
              .join("\n")}
          />
        </div>
      )}
      <Rejection error={decide.error} />
      <div className="flex items-center gap-2">
        <Button look="primary" onClick={() => decide.mutate(true)}>
          {t(edited ? "call.runEdited" : "call.run")}
        </Button>
        <Button onClick={() => decide.mutate(false)}>{t("question.decline")}</Button>
        {edited && (
          <Button look="link" className="ml-1 text-xs" onClick={() => change(undefined)}>
            {t("call.undo")}
          </Button>
        )}
        <span className="invisible ml-auto text-2xs text-dim group-focus-within/approval:visible">
          {t("call.keys", { keys: shortcutLabel("run") })}
        </span>
      </div>
    </form>
  );
}
