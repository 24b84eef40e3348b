import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { lint } from "../../api/backend";
import { Findings } from "./Findings";

/** Says what the token counts mean, and what lint finds in all servers together. */
export default function CostNotes({ costs: { encoding, servers, findings } }: { costs: lint.Costs }): ReactNode {
  const { t } = useTranslation();
  const saved = servers.reduce((sum, { savedTokens }) => sum + savedTokens, 0);
  return (
    <>
      <p className="text-xs text-dim">
        {t("cost.estimate", { encoding })} {saved > 0 && t("cost.saved", { tokens: saved })}
      </p>
      {findings.length > 0 && (
        <div className="card px-4 py-1">
          <Findings findings={findings} />
        </div>
      )}
    </>
  );
}
