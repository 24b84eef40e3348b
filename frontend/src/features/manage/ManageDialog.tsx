import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type clients } from "../../api/backend";
import { refresh } from "../../api/cache";
import { queries } from "../../api/queries";
import { useApply } from "../../api/useApply";
import { ApplyFailure } from "../../ui/ApplyFailure";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";
import { TickList } from "../../ui/TickList";
import { useAttempt } from "../../ui/Toasts";
import { useUndo } from "../file/useUndo";
import { managedServers, withOwnServers } from "./rows";
import { TakeoverView } from "./TakeoverView";

interface ManageDialogProps {
  /** The ids of the clients that are ticked at first. */
  clients: string[];
  project: string;
  onClose: () => void;
}

/** Imports the servers of clients and puts the launcher in their place, as one change. */
export default function ManageDialog({ clients: atFirst, project, onClose }: ManageDialogProps): ReactNode {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const attempt = useAttempt();
  const { offerUndo } = useUndo();
  const file = useQuery(queries.file()).data;
  const allClients = useQuery(queries.clients(project)).data ?? [];
  const [ticked, setTicked] = useState(atFirst);

  // The order decides which of two servers keeps a name, so it must not follow the order of the clicks.
  const chosen = allClients.map(({ id }) => id).filter((id) => ticked.includes(id));
  const request = { clients: chosen, project, base: "" };
  const hasChoice = chosen.length > 0;
  const preview = useQuery({ ...queries.takeover(request), enabled: hasChoice, placeholderData: keepPreviousData });
  const plan = hasChoice && !preview.error ? preview.data : undefined;
  const count = plan ? managedServers(plan).length : 0;

  const apply = useApply({
    apply: (takeover: clients.Takeover) => backend.Manage(takeover, true),
    previewAgain: preview.refetch,
    onDone: async (done) => {
      await refresh(cache, "servers");
      onClose();
      attempt(offerUndo(t("manage.done", { count: managedServers(done).length })));
    },
  });
  function tick(ids: string[]): void {
    setTicked(ids);
    apply.reset();
  }

  return (
    <Dialog
      wide
      title={t("manage.title")}
      description={t("manage.text")}
      action={count > 0 ? t("manage.submit", { count }) : t("manage.title")}
      disabled={count === 0 || preview.isFetching || apply.isBusy}
      problem={!!apply.error && <ApplyFailure error={apply.error} />}
      onSubmit={() => plan && apply.start({ ...request, base: plan.base })}
      onClose={onClose}
    >
      <TickList
        title={t("clients.title")}
        options={withOwnServers(allClients).map(({ id, name }) => ({ id, label: name }))}
        ticked={ticked}
        onChange={tick}
      />
      {file && !file.userLevel && !project && <Notice tone="warn">{t("manage.intoProject")}</Notice>}
      {!hasChoice && <p className="text-dim">{t("manage.choose")}</p>}
      {plan && <TakeoverView plan={plan} clients={allClients} />}
      {hasChoice && <Rejection error={preview.error} retry={preview.refetch} />}
      {file && <p className="text-xs text-dim">{t("welcome.where", { folder: file.folder, name: file.name })}</p>}
    </Dialog>
  );
}
