import { TriangleAlert } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import type { doctor } from "../../api/backend";
import { say } from "../../locales/backend";
import { Button } from "../../ui/Button";

interface FixOfferProps {
  fix: doctor.Fix;
  disabled: boolean;
  onApply: () => void;
}

/** The button of a fix, beside what the fix gives up. Neither is cut short, as both name what will be trusted. */
export function FixOffer({ fix, disabled, onApply }: FixOfferProps): ReactNode {
  const { t } = useTranslation();
  const riskID = useId();
  const risk = say(fix.riskPhrase, fix.risk);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
      <Button
        aria-describedby={risk ? riskID : undefined}
        className="h-auto! min-h-[30px] max-w-full py-1"
        disabled={disabled}
        onClick={onApply}
      >
        <span className="text-left wrap-anywhere whitespace-normal">{say(fix.phrase, fix.label)}</span>
      </Button>
      {risk && (
        <p id={riskID} className="flex min-w-0 flex-1 basis-md gap-1.5 wrap-anywhere">
          <TriangleAlert className="mt-[3px] text-warn" />
          {t("doctor.risk", { risk })}
        </p>
      )}
    </div>
  );
}
