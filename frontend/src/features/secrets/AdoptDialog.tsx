import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { Section } from "../../ui/Layout";
import { Uses } from "./Uses";

/** Shows where a moved file's values will go before taking them over. */
export function AdoptDialog({ oldFile, onClose }: { oldFile: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const { data: inputs, error } = useQuery(queries.adoptable(oldFile));
  const adopt = useMutation({ mutationFn: () => backend.Adopt(oldFile), onSuccess: onClose });
  return (
    <Dialog
      title={t("secrets.adoptTitle")}
      description={t("secrets.adoptText", { path: oldFile })}
      action={t("secrets.adopt")}
      disabled={!inputs?.length || adopt.isPending}
      onSubmit={adopt.mutate}
      onClose={onClose}
    >
      {inputs?.length === 0 && <p>{t("secrets.nothingToAdopt")}</p>}
      {inputs?.map((input) => (
        <Section key={input.id} title={t("secrets.idGoesTo", { id: input.id })}>
          <Uses input={{ ...input, stored: false }} />
        </Section>
      ))}
      <Rejection error={adopt.error ?? error} />
    </Dialog>
  );
}
