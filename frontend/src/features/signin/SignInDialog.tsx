import { useQuery } from "@tanstack/react-query";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, copyText, type doctor } from "../../api/backend";
import { queries } from "../../api/queries";
import { CopyButton } from "../../ui/CopyButton";
import { Dialog } from "../../ui/Dialog";
import { Section } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { type Need, useConnection, useNeed } from "../server/useConnection";
import { SignInFailure } from "./SignInFailure";

/** Offers a sign-in, follows one that waits for the browser, and shows the way on from one that has failed. */
export function SignInDialog({ need, onClose }: { need: Need; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const { server, signInID, failure, isFixed } = need;
  const [, ask] = useNeed();
  const { connect, supply } = useConnection(server);
  const { data: address } = useQuery(queries.signInPage(server));
  const { data: list } = useQuery(queries.servers());
  const entry = list?.find(({ name }) => name === server);

  function goOn(report: doctor.Report): void {
    // A server that takes only a key has no steps of a sign-in, and connecting asks for that key.
    if (report.signIn) ask({ server, kind: "signIn", isFixed: true });
    else onClose();
    connect();
  }

  return (
    <Dialog
      title={t("signIn.title", { server })}
      description={t("signIn.text")}
      wide={!!failure}
      action={entry?.canSignIn ? t("action.signIn") : undefined}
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
      {failure && entry && <SignInFailure server={entry} failure={failure} onFixed={goOn} />}
      {isFixed && <Notice tone="ok">{t("signIn.fixed")}</Notice>}
    </Dialog>
  );
}
