import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type servers } from "../../api/backend";
import { queries } from "../../api/queries";
import { useApply } from "../../api/useApply";
import { ApplyFailure } from "../../ui/ApplyFailure";
import { Checkbox } from "../../ui/Checkbox";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";
import { hasChanges, ReviewView } from "./ReviewView";

/** One review of all the servers that wait for approval. Those that stay ticked are approved and connected. */
export default function ApproveAllDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const pending = useQuery(queries.pending());
  const [unticked, setUnticked] = useState<string[]>([]);
  const approve = useApply({
    apply: (reviews: servers.Review[]) => backend.Approve(reviews),
    previewAgain: pending.refetch,
    onDone: (_, reviews) => {
      onClose();
      // A failure shows as the state of its server.
      void Promise.allSettled(reviews.map(({ name }) => backend.Connect(name)));
    },
  });
  if (pending.isPending) return null;

  const reviews = pending.data ?? [];
  const chosen = reviews.filter(({ name }) => !unticked.includes(name));
  function tick(name: string, isTicked: boolean): void {
    const others = unticked.filter((other) => other !== name);
    setUnticked(isTicked ? others : [...others, name]);
  }
  return (
    <Dialog
      wide
      cautious
      title={t("approval.allTitle", { count: reviews.length })}
      description={t("approval.text")}
      action={chosen.length > 0 ? t("approval.approveSome", { count: chosen.length }) : t("approval.approve")}
      disabled={chosen.length === 0 || pending.isError || approve.isBusy}
      problem={!!approve.error && <ApplyFailure error={approve.error} />}
      onSubmit={() => approve.start(chosen)}
      onClose={onClose}
    >
      {pending.data?.length === 0 && <Notice tone="ok">{t("approval.noneWaits")}</Notice>}
      {reviews.map((review) => (
        <section key={review.name} aria-label={review.name} className="space-y-1.5 pt-1 [&_label]:font-semibold">
          <Checkbox
            label={review.name}
            text={hasChanges(review) ? t("approval.changedText") : undefined}
            checked={chosen.includes(review)}
            onChange={(isTicked) => tick(review.name, isTicked)}
          />
          <div className="pl-5.5">
            <ReviewView review={review} />
          </div>
        </section>
      ))}
      <Rejection error={pending.error} retry={pending.refetch} />
    </Dialog>
  );
}
