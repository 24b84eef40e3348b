import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { desk } from "../../api/backend";
import { queries } from "../../api/queries";
import { useKept } from "../../app/memory";
import { initialArguments, SchemaForm } from "../../schema/form/SchemaForm";
import { type Json, Source, stringify } from "../../schema/json";
import { readShape } from "../../schema/shape";
import { Button } from "../../ui/Button";
import { Unloaded } from "../../ui/FaultView";
import { Warnings } from "../../ui/Notice";
import { Prose } from "../../ui/Prose";
import { Tabs } from "../../ui/Tabs";
import { RunBar } from "./RunBar";
import { SchemaView } from "./SchemaView";
import { useCall } from "./useCall";
import { useToolView } from "./useToolView";

const CodeEditor = lazy(() => import("../../editor/CodeEditor"));

/** A longer description is folded. */
const foldLength = 240;

export function ToolPane({ server, name }: { server: string; name: string }): ReactNode {
  const tool = useQuery(queries.tool(server, name));
  return tool.data && !tool.error ? <Workbench server={server} tool={tool.data} /> : <Unloaded query={tool} />;
}

/** One value feeds the form, the JSON view and the request. */
function Workbench({ server, tool }: { server: string; tool: desk.Tool }): ReactNode {
  const { t } = useTranslation();
  const { name } = tool.summary;
  const shape = useMemo(() => readShape(tool.inputSchemaJSON), [tool.inputSchemaJSON]);
  const initial = useMemo(() => initialArguments(shape), [shape]);
  const [value = initial, keepValue] = useKept<Json>("arguments", server, name);
  const [view, setView] = useToolView();
  const call = useCall(server, name);

  function change(next: Json): void {
    keepValue(next === initial ? undefined : next);
    call.recheck(next);
  }

  const form = (
    <div className="px-4 py-3">
      <SchemaForm shape={shape} value={value} onChange={change} problems={call.problems ?? []} />
    </div>
  );
  const json = view === "json" && (
    <Suspense>
      <CodeEditor
        label={t("tools.argumentsJSON")}
        value={stringify(value, "  ")}
        onChange={(text) => change(new Source(text))}
      />
    </Suspense>
  );
  return (
    <>
      <Heading tool={tool} />
      <Tabs
        label={t("tools.arguments")}
        value={view}
        onChange={setView}
        tabs={[
          { id: "form", label: t("tools.form"), panel: form },
          { id: "json", label: t("tools.json"), panel: json },
          { id: "schema", label: t("tools.schema"), panel: <SchemaView tool={tool} /> },
        ]}
      />
      <RunBar
        server={server}
        tool={name}
        value={value}
        onReset={value === initial ? undefined : () => change(initial)}
      />
    </>
  );
}

function Heading({ tool: { summary, description } }: { tool: desk.Tool }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const long = description.length > foldLength || description.split("\n").length > 3;
  return (
    <div className="max-h-[45%] shrink-0 space-y-0.5 overflow-auto px-4 pt-3">
      <div className="flex flex-wrap items-center gap-x-2">
        <h2 className="font-mono text-sm font-semibold wrap-anywhere">{summary.name}</h2>
        {summary.readOnly && <span className="chip text-dim">{t("tools.readOnly")}</span>}
        {summary.destructive && <span className="chip text-bad">{t("tools.destructive")}</span>}
      </div>
      <div className={`text-dim ${long && !open ? "max-h-[57px] overflow-hidden" : ""}`}>
        <Prose text={description || summary.title} />
      </div>
      {long && (
        <Button look="link" className="text-xs" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? "tools.less" : "tools.more")}
        </Button>
      )}
      <Warnings warnings={summary.warnings} />
    </div>
  );
}
