import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import type { Fault } from "../../api/fault";
import { queries } from "../../api/queries";
import { Button } from "../../ui/Button";
import { FaultMessage } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";

interface KeyringNoticeProps {
  fault: Fault;
  text: string;
  /** Called once the keyring has been asked again, whatever it answered. */
  onRetried?: () => void;
}

/** Says that the keyring cannot be read, and offers to unlock it. Servers that wait for it then connect by themselves. */
export function KeyringNotice({ fault, text, onRetried }: KeyringNoticeProps): ReactNode {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const retry = useMutation({
    mutationFn: backend.RetryKeyring,
    onSuccess: (secrets) => {
      cache.setQueryData(queries.secrets().queryKey, secrets);
      onRetried?.();
    },
  });
  const unlock = (
    <Button disabled={retry.isPending} onClick={() => retry.mutate()}>
      {t(retry.isPending ? "secrets.waiting" : "action.keyring")}
    </Button>
  );
  return (
    <Notice tone="warn" actions={unlock}>
      <FaultMessage fault={fault} className="font-medium" />
      {retry.isSuccess && <p>{t("secrets.stillLocked")}</p>}
      <p className="text-dim">{text}</p>
    </Notice>
  );
}
