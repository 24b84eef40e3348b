import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ChevronRight, Play } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import { backend, type servers } from "../../api/backend";
import { refresh } from "../../api/cache";
import { useGo } from "../../app/route";
import { Rejection } from "../../ui/FaultView";

/** The first steps, for a file without servers. */
export function Welcome({ file }: { file: servers.File }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const actions = useActions();
  const cache = useQueryClient();
  const demo = useMutation({
    mutationFn: backend.AddDemo,
    onSuccess: (name) => refresh(cache, "servers").then(() => go({ screen: "server", name })),
  });
  return (
    <div className="m-auto w-[480px] space-y-2 pb-12">
      <h1 className="text-xl font-semibold">{t("welcome.title")}</h1>
      <p className="pb-4 text-dim">{t("welcome.text")}</p>
      <Step
        first
        icon={<Play />}
        title={t("welcome.demo")}
        text={t("welcome.demoText")}
        onClick={() => demo.isPending || demo.mutate()}
      />
      <Step
        icon={actions.import.icon}
        title={actions.import.label}
        text={t("welcome.importText")}
        onClick={actions.import.onSelect}
      />
      <Step
        icon={actions.add.icon}
        title={t("welcome.add")}
        text={t("welcome.addText")}
        onClick={actions.add.onSelect}
      />
      <Step
        icon={actions.open.icon}
        title={actions.open.label}
        text={t("welcome.openText")}
        onClick={actions.open.onSelect}
      />
      <Rejection error={demo.error} />
      <p className="pt-3 text-xs wrap-anywhere text-dim">
        {t("welcome.where", { folder: file.folder, name: file.name })}
      </p>
    </div>
  );
}

interface StepProps {
  icon: ReactNode;
  title: string;
  text: string;
  onClick: () => void;
  first?: boolean;
}

function Step({ icon, title, text, onClick, first }: StepProps): ReactNode {
  const textID = useId();
  return (
    <div className="card relative flex items-center gap-3 p-3 outline-acc hover:border-acc has-focus-visible:outline-2">
      <span className={`rounded-md p-2.5 ${first ? "bg-acc text-on" : "bg-sel text-acc"}`}>{icon}</span>
      <div className="flex-1">
        <button
          type="button"
          aria-describedby={textID}
          className="block font-semibold outline-none after:absolute after:inset-0"
          onClick={onClick}
        >
          {title}
        </button>
        <p id={textID} className="text-dim">
          {text}
        </p>
      </div>
      <ChevronRight className="text-dim" />
    </div>
  );
}
