import { useQuery } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, copyText } from "../../api/backend";
import { queries } from "../../api/queries";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { FaultView } from "../../ui/FaultView";
import { Section } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { type Need, useConnection } from "./useConnection";

/** Offers a sign-in, and follows one that waits for the browser. */
export function SignInDialog({ need, onClose }: { need: Need; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const { server, signInID, failure } = need;
  const { supply } = useConnection(server);
  const { data: address } = useQuery(queries.signInPage(server));
  return (
    <Dialog
      title={t("signIn.title", { server })}
      description={t("signIn.text")}
      action={t("action.signIn")}
      disabled={!!signInID}
      onSubmit={() => supply("signIn")}
      onClose={() => {
        if (signInID) void backend.Cancel(signInID);
        onClose();
      }}
    >
      {signInID && (
        <p role="status" className="flex items-center gap-2 font-medium">
          <LoaderCircle className="text-acc motion-safe:animate-spin" />
          {t("signIn.waiting")}
        </p>
      )}
      {signInID && address && (
        <Section
          title={t("signIn.address")}
          action={<CopyButton label={t("signIn.copy")} copy={() => copyText(address)} />}
        >
          <p className="card mono p-2.5 break-all">{address}</p>
        </Section>
      )}
      {failure && (
        <Notice tone="bad">
          <FaultView fault={failure} />
        </Notice>
      )}
    </Dialog>
  );
}
