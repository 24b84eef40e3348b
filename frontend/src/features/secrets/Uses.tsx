import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { secret, servers } from "../../api/backend";

interface UsesProps {
  input: servers.Input;
  /** Marks an unapproved server while the input has no value, in place of the words for storing one. */
  firstValueNote?: string;
}

/** Where a value will go, and which servers a first value approves. */
export function Uses({ input, firstValueNote }: UsesProps): ReactNode {
  const { t } = useTranslation();
  if (!input.usedBy.length) return <p className="text-dim">{t("secrets.unused")}</p>;
  const unapprovedNote = input.stored ? t("state.needs.approval") : (firstValueNote ?? t("secrets.willApprove"));
  return (
    <ul aria-label={t("secrets.goesTo")} className="card divide-y">
      {input.usedBy.map((use) => (
        <li key={use.server} className="px-3 py-2">
          <p className="flex items-center justify-between gap-2 font-semibold">
            {use.server}
            {!use.approved && <span className="chip font-normal text-warn">{unapprovedNote}</span>}
          </p>
          <p className="mono text-dim">{use.target}</p>
          {use.frames?.map((frame, index) => (
            <FrameLine key={index} frame={frame} />
          ))}
        </li>
      ))}
    </ul>
  );
}

/** The field in which the value will stand, so that the user knows which part to type. */
function FrameLine({ frame: { label, before, after } }: { frame: secret.Frame }): ReactNode {
  const { t } = useTranslation();
  return (
    <p className="mono mt-0.5 whitespace-pre-wrap">
      {label && `${label}: `}
      {before}
      <span role="img" aria-label={t("secrets.valueHere")} title={t("secrets.valueHere")} className="text-acc">
        ▒
      </span>
      {after}
    </p>
  );
}
