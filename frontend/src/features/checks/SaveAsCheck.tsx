import { ListPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useStart } from "../../app/task";
import { indented } from "../../schema/json";
import { Button } from "../../ui/Button";
import { type LinePlace, Picking } from "../result/PickableLine";

/** A tool call that has ended. */
export interface EndedCall {
  server: string;
  tool: string;
  argumentsJSON: string;
  runID: string;
}

export function useSaveAsCheck(): (call: EndedCall, pick?: LinePlace) => void {
  const start = useStart();
  return ({ runID, server, tool, argumentsJSON }, pick) => {
    const expect = { error: false, within: "" };
    const check = { id: "", name: "", server, tool, argumentsJSON: indented(argumentsJSON), expect };
    start({ kind: "check", check, runID, pick });
  };
}

/** Opens the editor on a new check of the call. */
export function SaveAsCheck({ call }: { call: EndedCall }): ReactNode {
  const { t } = useTranslation();
  const save = useSaveAsCheck();
  return (
    <Button look="link" className="gap-1! text-xs" onClick={() => save(call)}>
      <ListPlus />
      {t("checks.save")}
    </Button>
  );
}

/** Within it, each line of the call's result can start a check that expects that line. */
export function ExpectFromLines({ call, children }: { call: EndedCall; children: ReactNode }): ReactNode {
  const save = useSaveAsCheck();
  return <Picking value={{ run: call.runID, pick: (place) => save(call, place) }}>{children}</Picking>;
}
