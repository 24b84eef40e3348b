import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { clients } from "../../api/backend";
import { useStart } from "../../app/task";
import { folderName } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/Layout";

/** The servers that clients still start by themselves, with the folder of each that is for one project alone. */
export function OwnServers({ clients, project }: { clients: clients.Client[]; project: string }): ReactNode {
  const { t } = useTranslation();
  const start = useStart();
  if (clients.length === 0) return null;
  return (
    <div className="sticky left-0 shrink-0 p-4">
      <Section title={t("clients.own")}>
        <ul className="card divide-y">
          {clients.map(({ id, name, own }) => (
            <li key={id} aria-label={name} className="flex items-start gap-3 px-3 py-2">
              <p className="w-36 shrink-0 font-semibold">{name}</p>
              <div className="flex min-w-0 flex-1 flex-wrap gap-1">
                {own.map((server) => (
                  <span key={`${server.project} ${server.name}`} title={server.project} className="chip h-5 text-xs">
                    {server.name}
                    {server.project && (
                      <span className="ml-1 text-dim">
                        {t("clients.inProject", { project: folderName(server.project) })}
                      </span>
                    )}
                  </span>
                ))}
              </div>
              <Button
                look="link"
                aria-label={t("common.actionOn", { action: t("manage.open"), name })}
                onClick={() => start({ kind: "manage", clients: [id], project })}
              >
                {t("manage.open")}
              </Button>
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}
