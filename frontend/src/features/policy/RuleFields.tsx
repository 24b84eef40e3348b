import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { policy } from "../../api/backend";
import { FieldError, Select } from "../../ui/Input";
import { AddButton, RowList } from "../../ui/RowList";
import { TextField } from "../../ui/TextField";

interface FieldsProps<Value> {
  /** Starts the names of its controls. */
  label: string;
  value: Value;
  /** The problem at a path within the value. */
  problem: (path: string) => string | undefined;
  onChange: (value: Value) => void;
}

const blankDates: policy.DateRange = { argument: "", earliest: "", latest: "", after: "", maxDays: "" };

export function RuleFields({ label, value: rule, problem, onChange }: FieldsProps<policy.Rule>): ReactNode {
  const { t } = useTranslation();
  const { paths = [], dates = [] } = rule;
  const [wantsSchema, setWantsSchema] = useState(false);
  const hasSchema = wantsSchema || rule.argumentsJSON !== "";
  const change = (part: Partial<policy.Rule>) => onChange({ ...rule, ...part });
  const name = (part: string) => t("policy.partOf", { row: label, part });
  return (
    <fieldset aria-label={label} className="card space-y-1.5 p-2.5">
      <div className="grid grid-cols-[1fr_128px] items-start gap-1.5">
        <TextField
          label={name(t("policy.pattern"))}
          placeholder={t("policy.example.pattern")}
          value={rule.pattern}
          problem={problem("/pattern")}
          onText={(pattern) => change({ pattern })}
        />
        <Select
          aria-label={name(t("policy.access"))}
          aria-invalid={!!problem("/access")}
          value={rule.access}
          onChange={(event) => change({ access: event.target.value })}
        >
          {(["", "allow", "confirm", "deny"] as const).map((access) => (
            <option key={access} value={access}>
              {t(`policy.choice.${access || "none"}`)}
            </option>
          ))}
        </Select>
      </div>
      <FieldError message={problem("/access")} />
      {hasSchema && (
        <TextField
          multiline
          label={name(t("policy.schema.name"))}
          caption={t("policy.schema.title")}
          placeholder={t("policy.example.schema")}
          value={rule.argumentsJSON}
          problem={problem("/argumentsJSON")}
          onText={(argumentsJSON) => {
            setWantsSchema(true);
            change({ argumentsJSON });
          }}
        />
      )}
      {paths.length > 0 && <p className="caption pt-1">{t("policy.paths.title")}</p>}
      <RowList
        items={paths}
        onChange={(paths) => change({ paths })}
        label={(number) => t("policy.paths.row", { rule: label, number })}
        row={(path, at) => (
          <PathFields label={at.label} value={path} problem={() => problem(`/paths/${at.index}`)} onChange={at.set} />
        )}
      />
      {dates.length > 0 && <p className="caption pt-1">{t("policy.dates.title")}</p>}
      <RowList
        items={dates}
        onChange={(dates) => change({ dates })}
        label={(number) => t("policy.dates.row", { rule: label, number })}
        row={(range, { index, label, set }) => (
          <DateFields
            label={label}
            value={range}
            problem={(path) => problem(`/dates/${index}${path}`)}
            onChange={set}
          />
        )}
      />
      <p className="flex gap-4 text-xs">
        {!hasSchema && <AddButton text={t("policy.schema.add")} of={label} onAdd={() => setWantsSchema(true)} />}
        <AddButton
          text={t("policy.paths.add")}
          of={label}
          onAdd={() => change({ paths: [...paths, { argument: "", folders: [""] }] })}
        />
        <AddButton text={t("policy.dates.add")} of={label} onAdd={() => change({ dates: [...dates, blankDates] })} />
      </p>
    </fieldset>
  );
}

function PathFields({ label, value: path, problem, onChange }: FieldsProps<policy.PathRule>): ReactNode {
  const { t } = useTranslation();
  const setFolders = (folders: string[]) => onChange({ ...path, folders });
  return (
    <div className="grid grid-cols-[1fr_2fr] gap-1.5">
      <TextField
        label={t("policy.partOf", { row: label, part: t("policy.field.argument") })}
        placeholder={t("policy.field.argument")}
        value={path.argument}
        problem={problem("")}
        onText={(argument) => onChange({ ...path, argument })}
      />
      <div className="space-y-1 text-xs">
        {path.folders.map((folder, index) => (
          <TextField
            key={index}
            label={t("policy.paths.folder", { row: label, number: index + 1 })}
            placeholder={t("policy.example.folder")}
            value={folder}
            onText={(text) => setFolders(path.folders.with(index, text))}
          />
        ))}
        <AddButton text={t("policy.paths.addFolder")} of={label} onAdd={() => setFolders([...path.folders, ""])} />
      </div>
    </div>
  );
}

function DateFields({ label, value: range, problem, onChange }: FieldsProps<policy.DateRange>): ReactNode {
  const { t } = useTranslation();
  const fields = Object.keys(blankDates) as (keyof policy.DateRange)[];
  return (
    <>
      <div className="grid grid-cols-5 gap-1.5">
        {fields.map((field) => (
          <TextField
            key={field}
            label={t("policy.partOf", { row: label, part: t(`policy.field.${field}`) })}
            caption={t(`policy.field.${field}`)}
            value={range[field]}
            problem={problem(`/${field}`)}
            onText={(text) => onChange({ ...range, [field]: text })}
          />
        ))}
      </div>
      <FieldError message={problem("")} />
    </>
  );
}
