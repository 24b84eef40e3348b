import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { Change } from "../../ui/Change";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { Facts } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";

interface ApprovalDialogProps {
  server: string;
  onDone: () => void;
  onClose: () => void;
}

/** Shows what will run, or what changed. If the entry changes again meanwhile, the new version is shown. */
export function ApprovalDialog({ server: name, onDone, onClose }: ApprovalDialogProps): ReactNode {
  const { t } = useTranslation();
  const { data: review, error, refetch } = useQuery(queries.review(name));
  const approve = useMutation({
    mutationFn: (fingerprint: string) => backend.Approve(name, fingerprint),
    onSuccess: onDone,
    onError: () => refetch(),
  });
  if (!review && !error) return null;
  const changed = review?.changed && review.settings.some((setting) => setting.changed);
  return (
    <Dialog
      title={t(changed ? "approval.changedTitle" : "approval.title", { name })}
      description={t(changed ? "approval.changedText" : "approval.text")}
      action={t("approval.approve")}
      disabled={!review || approve.isPending}
      onSubmit={() => review && approve.mutate(review.fingerprint)}
      onClose={onClose}
    >
      <Facts
        facts={(review?.settings ?? []).map((setting) => ({
          name: setting.name,
          value: changed && setting.changed ? <Change before={setting.before} after={setting.after} /> : setting.after,
        }))}
      />
      {review && review.inputs.length > 0 && (
        <p>{t("approval.inputs", { count: review.inputs.length, ids: review.inputs })}</p>
      )}
      {review?.plainHttp && <Notice tone="warn">{t("approval.plainHTTP", { origin: review.plainHttp })}</Notice>}
      <Rejection error={approve.error ?? error} />
    </Dialog>
  );
}
