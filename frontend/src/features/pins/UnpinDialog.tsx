import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { Dialog } from "../../ui/Dialog";
import { useAttempt } from "../../ui/Toasts";

export default function UnpinDialog({ server, onClose }: { server: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  return (
    <Dialog
      danger
      title={t("pins.unpinTitle", { server })}
      description={t("pins.unpinText")}
      action={t("pins.unpinAction")}
      onSubmit={() => attempt(backend.Unpin(server).finally(onClose))}
      onClose={onClose}
    />
  );
}
