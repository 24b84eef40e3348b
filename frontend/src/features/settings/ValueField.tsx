import { Toggle } from "@base-ui/react/toggle";
import { Eye, EyeOff, LockKeyhole, LockKeyholeOpen } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { useTranslation } from "react-i18next";
import type { config } from "../../api/backend";
import { Button, IconButton } from "../../ui/Button";
import { FieldError, TextArea } from "../../ui/Input";
import { hasPlaceholder } from "./draft";
import type { TypedOver } from "./typedOver";

interface ValueFieldProps {
  label: string;
  placeholder?: string;
  autoFocus?: boolean;
  value: config.Value;
  problem?: string;
  typedOver?: TypedOver;
  onChange: (value: config.Value) => void;
}

/** A value that one click moves to the keyring. */
export function ValueField({ label, value, problem, typedOver, onChange, ...input }: ValueFieldProps): ReactNode {
  const { t } = useTranslation();
  const noteID = useId();
  const [revealed, setRevealed] = useState(false);
  const sensitive = value.secret || value.credential;
  const usesInput = value.text.includes("${input:");
  function note(): string {
    if (!typedOver) return t(value.secret ? "settings.toKeyring" : "settings.nudge");
    const { id, isReplaced } = typedOver;
    if (!value.secret) return t("settings.typedOver.plain", { id });
    return t(isReplaced ? "settings.typedOver.replaces" : "settings.typedOver.keeps", { id });
  }
  return (
    <div className="min-w-0 flex-1">
      <div className="flex items-start gap-1.5">
        <div className="relative min-w-0 flex-1 [&>textarea]:pr-8">
          <TextArea
            {...input}
            aria-label={label}
            aria-invalid={!!problem}
            aria-describedby={noteID}
            concealed={sensitive && !revealed}
            enterSubmits
            value={value.text}
            onText={(text) => onChange({ ...value, text })}
          />
          {sensitive && (
            <IconButton
              className="absolute top-[3px] right-1"
              label={t(revealed ? "settings.hide" : "settings.show", { label })}
              onClick={() => setRevealed(!revealed)}
            >
              {revealed ? <EyeOff /> : <Eye />}
            </IconButton>
          )}
        </div>
        <Toggle
          render={
            <Button className="text-xs text-dim aria-pressed:border-acc/50 aria-pressed:bg-sel aria-pressed:text-fg" />
          }
          aria-label={t("settings.keepAsSecret", { label })}
          title={t("settings.keepAsSecretText")}
          disabled={hasPlaceholder(value) && !value.secret}
          pressed={value.secret || usesInput}
          onPressedChange={(secret) => onChange({ ...value, secret })}
        >
          {value.secret || usesInput ? <LockKeyhole /> : <LockKeyholeOpen />}
          {t("settings.secret")}
        </Toggle>
      </div>
      <div id={noteID}>
        <FieldError message={problem} />
        {(sensitive || typedOver) && value.text && (
          <p className={`mt-0.5 text-xs ${value.secret ? "text-dim" : "text-warn"}`}>{note()}</p>
        )}
      </div>
    </div>
  );
}
