import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { refresh } from "../../api/cache";
import { queries } from "../../api/queries";
import type { ClientFile } from "../../app/task";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { Notice, Warnings } from "../../ui/Notice";
import { useNotify } from "../../ui/Toasts";
import { MovedLine } from "./MovedLine";

interface SweepDialogProps {
  /** Without one, the open file is swept. */
  client?: ClientFile & { name: string };
  onClose: () => void;
}

/** Shows which plaintext credentials will go to the keyring before moving them. */
export default function SweepDialog({ client, onClose }: SweepDialogProps): ReactNode {
  const { t } = useTranslation();
  const notify = useNotify();
  const cache = useQueryClient();
  const { data: sweep, error, refetch } = useQuery(queries.sweep(client?.id, client?.project));
  const apply = useMutation({
    mutationFn: () => (client ? backend.SweepClient(client.id, client.project, true) : backend.Sweep(true)),
    onError: () => refetch(),
    onSuccess: ({ moved, backups }) => {
      onClose();
      notify(moved.length ? t("sweep.done", { count: moved.length }) : t("sweep.backupsDone", { count: backups }));
      void refresh(cache, "file");
    },
  });
  if (!sweep && !error) return null;
  const { moved = [], backups = 0, notes, file } = sweep ?? {};
  const onlyBackups = backups > 0 ? t("sweep.deleteBackups", { count: backups }) : undefined;
  return (
    <Dialog
      title={client ? t("sweep.clientTitle", { client: client.name }) : t("sweep.title")}
      description={client ? t("sweep.clientText", { client: client.name }) : t("sweep.text")}
      action={moved.length ? t("sweep.move") : onlyBackups}
      disabled={apply.isPending}
      onSubmit={apply.mutate}
      onClose={onClose}
    >
      {file && <p className="mono text-dim">{file}</p>}
      {sweep && moved.length === 0 && <Notice tone="ok">{t("sweep.none")}</Notice>}
      <ul aria-label={t("sweep.list")} className="card divide-y empty:hidden">
        {moved.map((one, index) => (
          <li key={index} className="px-3 py-2">
            <p className="font-semibold">{one.server}</p>
            <MovedLine moved={one} />
          </li>
        ))}
      </ul>
      {backups > 0 && <Notice tone="warn">{t("sweep.backups", { count: backups })}</Notice>}
      <Warnings warnings={notes} />
      {sweep && <p className="text-xs text-dim">{t("sweep.limits")}</p>}
      <Rejection error={apply.error} />
      <Rejection error={error} retry={refetch} />
    </Dialog>
  );
}
