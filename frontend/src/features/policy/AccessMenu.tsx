import { Ban, Check, ChevronDown, MessageCircleQuestionMark, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { Button } from "../../ui/Button";
import Menu from "../../ui/Menu";
import { useAttempt } from "../../ui/Toasts";
import { useOpenPolicy } from "./useOpenPolicy";

const choices = {
  allow: { tone: "text-dim", icon: <Check /> },
  confirm: { tone: "text-warn", icon: <MessageCircleQuestionMark /> },
  deny: { tone: "text-bad", icon: <Ban /> },
};
type Access = keyof typeof choices;

/** Shows what the policy says of a tool, and saves another choice at once. */
export function AccessMenu({ server, tool, access }: { server: string; tool: string; access: string }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const openPolicy = useOpenPolicy();
  return (
    <Menu
      align="end"
      items={[
        ...(Object.keys(choices) as Access[]).map((choice) => ({
          label: t(`policy.choice.${choice}`),
          icon: choices[choice].icon,
          onSelect: () => choice !== access && attempt(backend.SetAccess(server, tool, choice)),
        })),
        { label: t("policy.edit"), icon: <SlidersHorizontal />, onSelect: () => openPolicy(server) },
      ]}
      trigger={
        <Button look="link">
          <span className={`flex items-center gap-0.5 ${choices[access as Access].tone}`}>
            {t("common.actionOn", { action: t("policy.access"), name: t(`policy.state.${access as Access}`) })}
            <ChevronDown />
          </span>
        </Button>
      }
    />
  );
}
