import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import { copyText, type servers } from "../../api/backend";
import { queries } from "../../api/queries";
import { indented } from "../../schema/json";
import { SchemaTree } from "../../schema/SchemaTree";
import { readShape } from "../../schema/shape";
import { CopyButton } from "../../ui/CopyButton";
import { JsonBlock } from "../../ui/JsonText";
import { Section } from "../../ui/Layout";

export function SchemaView({ tool }: { tool: servers.Tool }): ReactNode {
  const { t } = useTranslation();
  const input = useMemo(() => readShape(tool.inputSchemaJSON), [tool]);
  const output = useMemo(() => tool.outputSchemaJSON && readShape(tool.outputSchemaJSON), [tool]);
  return (
    <div className="space-y-4 px-4 py-2">
      <Section title={t("tools.input")}>
        <SchemaTree shape={input} />
      </Section>
      {output && (
        <Section title={t("tools.output")}>
          <SchemaTree shape={output} />
        </Section>
      )}
    </div>
  );
}

/** The tool as its server sent it, to stand beside the readable schema. */
export function Definition({ server, tool }: { server: string; tool: string }): ReactNode {
  const { t } = useTranslation();
  const json = useQuery(queries.tool(server, tool)).data?.json ?? "";
  const text = useMemo(() => indented(json), [json]);
  if (!text) return null;
  return (
    <div className="overflow-auto px-4 py-2.5">
      <Section
        title={t("tools.definition")}
        action={<CopyButton label={t("tools.copyDefinition")} copy={() => copyText(text)} />}
      >
        <JsonBlock text={text} />
      </Section>
    </div>
  );
}
