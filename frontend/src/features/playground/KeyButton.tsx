import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type chat } from "../../api/backend";
import { toFault } from "../../api/fault";
import { Button } from "../../ui/Button";
import { Checkbox } from "../../ui/Checkbox";
import { Dialog } from "../../ui/Dialog";
import { Rejection } from "../../ui/FaultView";
import { TextArea } from "../../ui/Input";
import { Section } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";
import { KeyringNotice } from "../secrets/KeyringNotice";

interface KeyButtonProps {
  endpoint: chat.KeyedEndpoint;
  look: "link" | "plain" | "primary";
  onStored?: () => void;
}

/** Sets or replaces an endpoint's key, which goes to the backend and is never read back. */
export function KeyButton({ endpoint, look, onStored }: KeyButtonProps): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button look={look} onClick={() => setOpen(true)}>
        {t(endpoint.key ? "model.replaceKey" : "model.setKey")}
      </Button>
      {open && <KeyDialog endpoint={endpoint.endpoint} onStored={onStored} onClose={() => setOpen(false)} />}
    </>
  );
}

interface KeyDialogProps {
  endpoint: chat.Endpoint;
  onStored?: () => void;
  onClose: () => void;
}

function KeyDialog({ endpoint: { url, plainHttp }, onStored, onClose }: KeyDialogProps): ReactNode {
  const { t } = useTranslation();
  const [key, setKey] = useState("");
  const [allowPlainHttp, allow] = useState(false);
  const store = useMutation({
    mutationFn: (inMemory: boolean) => backend.SetModelKey({ baseUrl: url, key, inMemory, allowPlainHttp }),
    onSuccess: () => {
      onClose();
      onStored?.();
    },
  });
  const refusal = store.error && toFault(store.error);
  const locked = refusal?.code === "keyring_unavailable";
  function change(next: string): void {
    setKey(next);
    if (refusal && !locked) store.reset();
  }
  return (
    <Dialog
      title={t("model.keyTitle")}
      description={t("model.keyText")}
      action={t(locked ? "secrets.hold" : "secrets.store")}
      disabled={!key.trim() || store.isPending || (plainHttp && !allowPlainHttp)}
      onSubmit={() => store.mutate(locked)}
      onClose={onClose}
    >
      <TextArea
        concealed
        enterSubmits
        aria-label={t("model.key")}
        placeholder={t("secrets.paste")}
        value={key}
        onText={change}
      />
      <Section title={t("secrets.goesTo")}>
        <p className="card mono p-2.5">{url}</p>
      </Section>
      {plainHttp && (
        <Notice tone="warn">
          <Checkbox
            label={t("model.allowPlain")}
            text={t("model.allowPlainText")}
            checked={allowPlainHttp}
            onChange={allow}
          />
        </Notice>
      )}
      {locked ? (
        <KeyringNotice fault={refusal} text={t("secrets.holdText")} onRetried={store.reset} />
      ) : (
        <Rejection error={store.error} />
      )}
    </Dialog>
  );
}
