import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { doctor, servers } from "../../api/backend";
import type { Fault } from "../../api/fault";
import { FaultView, Rejection } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";
import { FixOffer } from "../doctor/FixOffer";
import { useDiagnosis } from "../doctor/useDiagnosis";
import { SignInSteps } from "./SignInSteps";

interface SignInFailureProps {
  server: servers.Server;
  failure: Fault;
  /** Is told once the doctor's fix is in the file. */
  onFixed: (report: doctor.Report) => void;
}

/** Why a sign-in failed. The error shows at once; the steps and the doctor's fix join it. */
export function SignInFailure({ server, failure, onFixed }: SignInFailureProps): ReactNode {
  const { t } = useTranslation();
  // The server's own error names the diagnosis that its failure card has too.
  const { diagnosis, apply } = useDiagnosis(server, server.error ?? failure, { enabled: true, onFixed });
  const report = diagnosis.data;
  return (
    <>
      <Notice tone="bad">
        <FaultView fault={failure} />
      </Notice>
      {diagnosis.isLoading && (
        <p role="status" className="text-dim">
          {t("signIn.checking")}
        </p>
      )}
      {report?.fix && <FixOffer fix={report.fix} disabled={apply.isPending} onApply={() => apply.mutate(report)} />}
      <Rejection error={apply.error} />
      <Rejection error={diagnosis.error} retry={diagnosis.refetch} />
      <SignInSteps steps={report?.signIn} />
    </>
  );
}
