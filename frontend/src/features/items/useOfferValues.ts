import { useTranslation } from "react-i18next";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { useNotify } from "../../ui/Toasts";

/** Puts arguments from another screen in a prompt's form. If that holds some that were never sent, the user decides. */
export function useOfferValues(server: string, name: string): (offered: Record<string, string>) => void {
  const { t } = useTranslation();
  const notify = useNotify();
  const [held = {}, keepValues] = useKept(kept.itemValues({ server, kind: "prompts", name }));
  const [sent, keepSent] = useKept(kept.sentItemValues({ server, kind: "prompts", name }));
  return (offered) => {
    function replace(): void {
      keepValues(offered);
      keepSent(offered);
    }
    const isUnsent = ([key, text]: [string, string]) => text !== "" && text !== sent?.[key] && text !== offered[key];
    if (Object.entries(held).some(isUnsent)) {
      notify(t("tools.unsentKept", { tool: name }), { label: t("tools.replaceUnsent"), perform: replace });
    } else {
      replace();
    }
  };
}
