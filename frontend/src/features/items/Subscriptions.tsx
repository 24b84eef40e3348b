import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type servers } from "../../api/backend";
import { IconButton } from "../../ui/Button";
import { Section } from "../../ui/Layout";
import { useAttempt } from "../../ui/Toasts";

/** Lists all of a server's subscriptions, so that one can be ended although no list or form shows its resource. */
export function Subscriptions({ server }: { server: servers.Server }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  if (!server.subscribed?.length) return null;
  return (
    <div className="max-h-[35%] shrink-0 overflow-auto border-t py-1.5 pr-2 pl-4">
      <Section title={t("resources.subscriptions")}>
        <ul>
          {server.subscribed.map((uri) => (
            <li key={uri} className="flex items-start justify-between gap-1">
              <span className="mono min-w-0 pt-[3px] wrap-anywhere">{uri}</span>
              <IconButton
                label={t("resources.unsubscribeFrom", { uri })}
                onClick={() => attempt(backend.Subscribe(server.name, uri, false))}
              >
                <X />
              </IconButton>
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}
