import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { checks } from "../../api/backend";
import type { Problem } from "../../api/fault";
import { problemAt } from "../../locales/backend";
import { AddButton, RowList } from "../../ui/RowList";
import { Segments } from "../../ui/Segments";
import { TextField } from "../../ui/TextField";

interface ExpectFieldsProps {
  expect: checks.Expect;
  problems: Problem[];
  onChange: (expect: checks.Expect) => void;
}

export function ExpectFields({ expect, problems, onChange }: ExpectFieldsProps): ReactNode {
  const { t } = useTranslation();
  const { contains = [], matches = [], values = [] } = expect;
  const change = (part: Partial<checks.Expect>) => onChange({ ...expect, ...part });
  const problem = (path: string) => problemAt(problems, `/expect/${path}`);
  const caption = (kind: "contains" | "matches" | "values") =>
    !!expect[kind]?.length && <p className="caption mb-0.5 pt-1">{t(`expect.${kind}.title`)}</p>;

  const texts = (kind: "contains" | "matches") => (
    <>
      {caption(kind)}
      <RowList
        items={expect[kind] ?? []}
        onChange={(texts) => change({ [kind]: texts })}
        label={(number) => t(`expect.${kind}.row`, { number })}
        row={(text, { index, label, set }) => (
          <TextField
            multiline
            enterSubmits
            label={label}
            placeholder={t(`expect.example.${kind}`)}
            value={text}
            problem={problem(`${kind}/${index}`)}
            onText={set}
          />
        )}
      />
    </>
  );
  return (
    <div className="space-y-1.5">
      <div className="grid grid-cols-[auto_1fr] gap-4">
        <div>
          <p className="caption mb-0.5">{t("expect.title")}</p>
          <Segments
            large
            label={t("expect.outcome")}
            value={expect.error}
            options={[false, true].map((value) => ({ value, label: t(value ? "expect.error" : "expect.success") }))}
            onChange={(error) => change({ error })}
          />
        </div>
        <TextField
          label={t("expect.within")}
          caption={t("expect.within")}
          placeholder={t("expect.example.within")}
          value={expect.within}
          problem={problem("within")}
          onText={(within) => change({ within })}
        />
      </div>
      {texts("contains")}
      {texts("matches")}
      {caption("values")}
      <RowList
        items={values}
        onChange={(values) => change({ values })}
        label={(number) => t("expect.values.row", { number })}
        row={(value, { index, label, set }) => (
          <div className="grid grid-cols-[2fr_1fr] gap-1.5">
            {(["path", "json"] as const).map((field) => (
              <TextField
                key={field}
                multiline
                enterSubmits
                label={t(`expect.${field}Of`, { row: label })}
                placeholder={t(`expect.example.${field}`)}
                value={value[field]}
                problem={problem(`values/${index}/${field}`)}
                onText={(text) => set({ ...value, [field]: text })}
              />
            ))}
          </div>
        )}
      />
      <p className="flex flex-wrap gap-x-4 gap-y-1 pt-1 text-xs">
        <AddButton text={t("expect.contains.add")} onAdd={() => change({ contains: [...contains, ""] })} />
        <AddButton text={t("expect.matches.add")} onAdd={() => change({ matches: [...matches, ""] })} />
        <AddButton
          text={t("expect.values.add")}
          onAdd={() => change({ values: [...values, { path: "", json: "" }] })}
        />
      </p>
    </div>
  );
}
