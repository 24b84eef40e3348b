import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { config } from "../../api/backend";
import { Button } from "../../ui/Button";
import { blankValue, splitCommandLine } from "./draft";

interface SplitOfferProps {
  draft: config.Draft;
  onChange: (draft: config.Draft) => void;
}

/** A whole command line in the Command field is split on request only: a path may have spaces too. A URL is moved likewise. */
export function SplitOffer({ draft, onChange }: SplitOfferProps): ReactNode {
  const { t } = useTranslation();
  const address = draft.command.trim();
  if (/^https?:\/\/\S+$/.test(address)) {
    const transport = address.endsWith("/sse") ? "sse" : "http";
    const remote = { ...draft, transport, command: "", url: { ...blankValue, text: address } };
    return (
      <Button look="link" className="mt-1 text-xs" onClick={() => onChange(remote)}>
        {t("settings.useAsURL")}
      </Button>
    );
  }

  const { variables, command, words } = splitCommandLine(draft.command);
  const hasVariables = variables.length > 0;
  const mayBePath = words.length === 0 || draft.args.length > 0;
  if (!hasVariables && mayBePath) return null;

  function split(): void {
    const args = words.map((text) => ({ ...blankValue, text }));
    const otherVariables = draft.env.filter(({ key }) => !variables.some((variable) => variable.key === key));
    onChange({ ...draft, command, args: [...args, ...draft.args], env: [...otherVariables, ...variables] });
  }
  return (
    <Button look="link" className="mt-1 text-xs" onClick={split}>
      {hasVariables ? t("settings.splitVariables") : t("settings.split", { count: words.length })}
    </Button>
  );
}
