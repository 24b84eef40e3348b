import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import type { config } from "../../api/backend";
import type { Problem } from "../../api/fault";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { problemAt } from "../../locales/backend";
import { AddButton, RowList } from "../../ui/RowList";
import { TextField } from "../../ui/TextField";
import { FormRow } from "../settings/FormRow";
import { RuleFields } from "./RuleFields";

interface PolicyFieldsProps {
  draft: config.Draft;
  problems: Problem[];
  onChange: (draft: config.Draft) => void;
}

/** The rule that a message is about is named by where it stands. */
function withoutRuleName(problem: Problem): Problem {
  const why = problem.phrase?.code === "rule.named" && problem.phrase.params?.[1];
  return why ? { ...problem, message: why.text, phrase: why } : problem;
}

export function PolicyFields({ draft, problems, onChange }: PolicyFieldsProps): ReactNode {
  const { t } = useTranslation();
  const { rules = [], limits } = draft;
  const section = useRef<HTMLElement>(null);
  const [wanted, setWanted] = useKept(kept.showPolicy());
  useEffect(() => {
    if (!wanted) return;
    section.current?.scrollIntoView();
    section.current?.focus();
    setWanted(undefined);
  });
  // A ceiling that is left from another transport stays in sight, so that it can be cleared.
  const memory = draft.transport === "stdio" || limits.memory ? (["memory"] as const) : [];
  return (
    <section ref={section} tabIndex={-1} aria-label={t("policy.title")} className="scroll-mt-4 space-y-3 outline-none">
      <FormRow label={t("policy.rules.title")}>
        <div className="space-y-1.5">
          <RowList
            items={rules}
            onChange={(rules) => onChange({ ...draft, rules })}
            label={(number) => t("policy.rules.row", { number })}
            row={(rule, { index, label, set }) => (
              <RuleFields
                label={label}
                value={rule}
                problem={(path) => problemAt(problems.map(withoutRuleName), `/rules/${index}${path}`)}
                onChange={set}
              />
            )}
          />
          <p className="flex items-start gap-3 first:pt-[5px]">
            <AddButton
              text={t("policy.rules.add")}
              onAdd={() => onChange({ ...draft, rules: [...rules, { pattern: "", access: "", argumentsJSON: "" }] })}
            />
            <span className="text-xs text-dim">{t("policy.rules.text")}</span>
          </p>
        </div>
      </FormRow>
      <FormRow label={t("policy.limits.title")}>
        <div className="grid grid-cols-3 gap-1.5 pt-[7px] pr-[30px]">
          {(["callsPerMinute", "callsAtOnce", ...memory] as const).map((limit) => (
            <TextField
              key={limit}
              label={t(`policy.limits.${limit}`)}
              caption={t(`policy.limits.${limit}`)}
              placeholder={t(`policy.example.${limit}`)}
              value={limits[limit]}
              problem={problemAt(problems, `/limits/${limit}`)}
              onText={(text) => onChange({ ...draft, limits: { ...limits, [limit]: text } })}
            />
          ))}
        </div>
      </FormRow>
    </section>
  );
}
