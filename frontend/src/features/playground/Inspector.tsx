import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { queries } from "../../api/queries";
import { IconButton } from "../../ui/Button";
import { Unloaded } from "../../ui/FaultView";
import { Parts } from "../result/Parts";
import { RunView } from "../result/RunView";
import type { Inspected } from "./useSide";

interface InspectorProps {
  id: string;
  inspected: Inspected;
  onClose: () => void;
}

/** It takes the focus, and gives it back when it closes. */
export function Inspector({ id, inspected, onClose }: InspectorProps): ReactNode {
  const { t } = useTranslation();
  const closer = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    closer.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);
  const title =
    "step" in inspected
      ? t("step.receivedIn", { number: inspected.step + 1 })
      : t("call.fullOf", { tool: inspected.tool });
  return (
    <aside
      aria-label={title}
      className="flex w-[44%] flex-col border-l"
      onKeyDown={(event) => {
        const { key, target } = event;
        if (key !== "Escape" || !(target instanceof Element) || target.closest("input, [role=dialog]")) return;
        event.preventDefault();
        onClose();
      }}
    >
      <div className="flex h-[33px] shrink-0 items-center justify-between border-b pr-2.5 pl-4">
        <h2 className="truncate font-semibold">{title}</h2>
        <IconButton ref={closer} label={t("common.close")} onClick={onClose}>
          <X />
        </IconButton>
      </div>
      {"step" in inspected ? <Request id={id} step={inspected.step} /> : <Result trace={inspected.trace} />}
    </aside>
  );
}

function Request({ id, step }: { id: string; step: number }): ReactNode {
  const query = useQuery(queries.received(id, step));
  if (!query.data) return <Unloaded query={query} />;
  return (
    <div className="min-h-0 flex-1 overflow-auto px-4 pt-2 pb-4 [container-type:size]">
      <Parts raw server="" run={query.data} />
    </div>
  );
}

function Result({ trace }: { trace: string }): ReactNode {
  const { t } = useTranslation();
  const query = useQuery(queries.traced(trace));
  if (query.data === null) return <p className="p-4 text-dim">{t("call.gone")}</p>;
  if (!query.data) return <Unloaded query={query} />;
  const { request, run, timeline, argumentsJSON } = query.data;
  return (
    <RunView
      subject="playground"
      server={request.server_name}
      run={run}
      storedSteps={timeline}
      call={{ tool: request.name, argumentsJSON: argumentsJSON || "{}" }}
    />
  );
}
