import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { ArrowRightLeft, ChevronRight, Play } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import { backend, type servers } from "../../api/backend";
import { refresh } from "../../api/cache";
import { queries } from "../../api/queries";
import { useGo } from "../../app/route";
import { useStart } from "../../app/task";
import { Rejection } from "../../ui/FaultView";
import { withOwnServers } from "../manage/rows";

/** The first steps, for a file without servers. */
export function Welcome({ file }: { file: servers.File }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const actions = useActions();
  const cache = useQueryClient();
  const start = useStart();
  // A project's file takes over that project's servers, and the user-level file the user's.
  const workspace = useQuery(queries.workspace());
  const project = workspace.data ?? "";
  const clients = useQuery({ ...queries.clients(project), enabled: !workspace.isPending });
  const owners = withOwnServers(clients.data);
  const demo = useMutation({
    mutationFn: backend.AddDemo,
    onSuccess: (name) => refresh(cache, "servers").then(() => go({ screen: "server", name })),
  });
  // The steps would move under the pointer if the first came late.
  if (clients.isPending) return null;
  return (
    <div className="m-auto w-[480px] space-y-2 pb-12">
      <h1 className="text-xl font-semibold">{t("welcome.title")}</h1>
      <p className="pb-4 text-dim">{t("welcome.text")}</p>
      {owners.length > 0 && (
        <Step
          first
          icon={<ArrowRightLeft />}
          title={t("manage.open")}
          text={t("welcome.manageText", {
            count: owners.reduce((sum, { own }) => sum + own.length, 0),
            clients: owners.map(({ name }) => name),
          })}
          onClick={() => start({ kind: "manage", clients: owners.map(({ id }) => id), project })}
        />
      )}
      <Step
        first={owners.length === 0}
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
