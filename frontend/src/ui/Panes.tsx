import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Group, Panel, Separator } from "react-resizable-panels";
import { ErrorBoundary } from "../app/ErrorBoundary";
import { useSizes } from "./useSizes";

interface PanesProps {
  /** Screens that give the same name share their widths. */
  name: string;
  sizes?: [string, string, string];
  list: ReactNode;
  /** Identifies what the other two panes show. They start afresh when it changes. */
  subject: string;
  request: ReactNode;
  result: ReactNode;
}

/** A list, the chosen item's request, and its result, side by side. */
export function Panes({ name, sizes = ["23%", "39%", "38%"], list, subject, request, result }: PanesProps): ReactNode {
  const { t } = useTranslation();
  const layout = useSizes(name);
  const separator = <Separator aria-label={t("tools.resize")} className="w-px bg-line hover:bg-acc" />;
  return (
    <Group className="min-h-0 flex-1" {...layout}>
      <Panel id="list" defaultSize={sizes[0]} minSize={170} className="flex h-full flex-col">
        {list}
      </Panel>
      {separator}
      <Panel id="request" defaultSize={sizes[1]} minSize={240} className="flex h-full flex-col">
        <ErrorBoundary key={subject}>{request}</ErrorBoundary>
      </Panel>
      {separator}
      <Panel id="result" defaultSize={sizes[2]} minSize={240} className="flex h-full flex-col">
        <ErrorBoundary key={subject}>{result}</ErrorBoundary>
      </Panel>
    </Group>
  );
}
