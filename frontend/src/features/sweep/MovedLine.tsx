import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { clients } from "../../api/backend";

/** Where one credential goes. Its value never reaches the page. */
export function MovedLine({ moved: { label, input, empty } }: { moved: clients.Moved }): ReactNode {
  const { t } = useTranslation();
  return (
    <p className="flex gap-1.5 text-xs">
      <KeyRound className={`mt-0.5 ${empty ? "text-warn" : "text-ok"}`} />
      {t(empty ? "sweep.needsKey" : "sweep.goesTo", { label, input })}
    </p>
  );
}
