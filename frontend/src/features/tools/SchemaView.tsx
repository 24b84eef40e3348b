import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { copyText, type desk } from "../../api/backend";
import { indented } from "../../schema/json";
import { SchemaTree } from "../../schema/SchemaTree";
import { readShape } from "../../schema/shape";
import { CopyButton } from "../../ui/CopyButton";
import { JsonBlock } from "../../ui/JsonText";
import { Section } from "../../ui/Layout";

/** The readable trees and the definition as sent: side by side where there is room. */
export function SchemaView({ tool }: { tool: desk.Tool }): ReactNode {
  const { t } = useTranslation();
  const input = useMemo(() => readShape(tool.inputSchemaJSON), [tool]);
  const output = useMemo(() => tool.outputSchemaJSON && readShape(tool.outputSchemaJSON), [tool]);
  const raw = useMemo(() => indented(tool.json), [tool]);
  return (
    <div className="@container px-4 py-2">
      <div className="grid gap-x-5 gap-y-3 @lg:grid-cols-2">
        <div className="min-w-0 space-y-3">
          <Section title={t("tools.input")}>
            <SchemaTree shape={input} />
          </Section>
          {output && (
            <Section title={t("tools.output")}>
              <SchemaTree shape={output} />
            </Section>
          )}
        </div>
        <Section
          title={t("tools.definition")}
          action={<CopyButton label={t("tools.copyDefinition")} copy={() => copyText(raw)} />}
        >
          <JsonBlock text={raw} />
        </Section>
      </div>
    </div>
  );
}
