import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { useApply } from "../../api/useApply";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { hasChanges, ReviewView } from "./ReviewView";

interface ApprovalDialogProps {
  server: string;
  onDone: () => void;
  onClose: () => void;
}

/** Shows what will run, or what changed. If the entry changes again meanwhile, the new version is shown. */
export function ApprovalDialog({ server: name, onDone, onClose }: ApprovalDialogProps): ReactNode {
  const { t } = useTranslation();
  const { data: review, error, refetch } = useQuery(queries.review(name));
  const approve = useApply({ apply: backend.Approve, previewAgain: refetch, onDone });
  if (!review && !error) return null;
  const changed = review && hasChanges(review);
  return (
    <Dialog
      title={t(changed ? "approval.changedTitle" : "approval.title", { name })}
      description={t(changed ? "approval.changedText" : "approval.text")}
      action={t("approval.approve")}
      disabled={!review || approve.isBusy}
      onSubmit={() => review && approve.start([review])}
      onClose={onClose}
    >
      {review && <ReviewView review={review} />}
      <Rejection error={approve.error ?? error} />
    </Dialog>
  );
}
