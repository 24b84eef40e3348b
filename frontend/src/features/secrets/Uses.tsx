import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { servers } from "../../api/backend";

/** Where a value will go, and which servers a first value approves. */
export function Uses({ input }: { input: servers.Input }): ReactNode {
  const { t } = useTranslation();
  if (!input.usedBy.length) return <p className="text-dim">{t("secrets.unused")}</p>;
  return (
    <ul aria-label={t("secrets.goesTo")} className="card divide-y">
      {input.usedBy.map((use) => (
        <li key={use.server} className="px-3 py-2">
          <p className="flex items-center justify-between gap-2 font-semibold">
            {use.server}
            {!use.approved && (
              <span className="chip font-normal text-warn">
                {t(input.stored ? "state.needs.approval" : "secrets.willApprove")}
              </span>
            )}
          </p>
          <p className="mono text-dim">{use.target}</p>
        </li>
      ))}
    </ul>
  );
}
