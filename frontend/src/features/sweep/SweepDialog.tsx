import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type clients } from "../../api/backend";
import { refresh } from "../../api/cache";
import { queries } from "../../api/queries";
import { useApply } from "../../api/useApply";
import type { ClientFile } from "../../app/task";
import { joinFacts } from "../../locales/format";
import { ApplyFailure } from "../../ui/ApplyFailure";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { useNotify } from "../../ui/Toasts";
import { SweepView } from "./SweepView";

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
  const request = { client: client?.id ?? "", project: client?.project ?? "", base: "" };
  const preview = useQuery(queries.sweep(request));
  const apply = useApply({
    apply: (sweeping: clients.Sweeping) => backend.Sweep(sweeping, true),
    previewAgain: preview.refetch,
    onDone: ({ moved, backups, left }) => {
      onClose();
      const done = moved.length ? t("sweep.done", { count: moved.length }) : t("sweep.backupsDone", { count: backups });
      notify(joinFacts(done, left && t("sweep.left", { count: left })));
      void refresh(cache, "file");
    },
  });
  if (preview.isPending) return null;

  const sweep = preview.error ? undefined : preview.data;
  const hasWork = sweep && (sweep.moved.length > 0 || sweep.backups > 0);
  const action = t(sweep?.reviews.length ? "sweep.approve" : "sweep.move");
  return (
    <Dialog
      title={client ? t("sweep.clientTitle", { client: client.name }) : t("sweep.title")}
      description={client ? t("sweep.clientText", { client: client.name }) : t("sweep.text")}
      action={hasWork ? action : undefined}
      disabled={apply.isBusy}
      problem={!!apply.error && <ApplyFailure error={apply.error} />}
      onSubmit={() => sweep && apply.start({ ...request, base: sweep.base })}
      onClose={onClose}
    >
      {sweep && <SweepView sweep={sweep} />}
      <Rejection error={preview.error} retry={preview.refetch} />
    </Dialog>
  );
}
