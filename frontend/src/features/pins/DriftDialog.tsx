import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { useNotify } from "../../ui/Toasts";
import { Changes } from "./Changes";

export default function DriftDialog({ server, onClose }: { server: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const notify = useNotify();
  const { data: pins, error, refetch } = useQuery(queries.drift(server));
  const accept = useMutation({
    mutationFn: (tools: string[]) => backend.Pin(server, tools, pins?.base ?? ""),
    onError: () => refetch(),
    onSuccess: async () => {
      if ((await refetch()).data?.changed !== 0) return;
      notify(t("pins.accepted", { server }));
      onClose();
    },
  });
  if (!pins && !error) return null;
  const failure = accept.error ?? error;
  const count = pins?.changed ?? 0;
  return (
    <Dialog
      wide
      cautious
      title={t("pins.reviewTitle", { server })}
      description={t("pins.withheld")}
      action={count > 1 ? t("pins.acceptAll", { count }) : count ? t("pins.accept") : undefined}
      disabled={accept.isPending}
      problem={failure && <Rejection error={failure} />}
      onSubmit={() => accept.mutate([])}
      onClose={onClose}
    >
      {pins && count === 0 && <p>{t(pins.compared ? "pins.same" : "pins.notComparedText")}</p>}
      {pins && <Changes pins={pins} onAccept={count > 1 ? (tool) => accept.mutate([tool]) : undefined} />}
    </Dialog>
  );
}
