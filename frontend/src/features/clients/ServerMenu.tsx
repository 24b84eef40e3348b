import { ChevronDown, Minus, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { clients } from "../../api/backend";
import { useStart } from "../../app/task";
import Menu from "../../ui/Menu";
import type { RowControl } from "../../ui/useListKeys";
import { hasInstalled, lacks } from "./entries";

interface ServerMenuProps {
  server: string;
  canInstall: boolean;
  clients: clients.Client[];
  project: string;
  keys: RowControl;
}

/** The head of a server's row, with what can be done to it in all clients at once. */
export function ServerMenu({ server, canInstall, clients, project, keys }: ServerMenuProps): ReactNode {
  const { t } = useTranslation();
  const start = useStart();
  const readable = clients.filter(({ error }) => !error);
  const lacking = canInstall ? readable.filter((client) => lacks(client, server)) : [];
  const having = readable.filter((client) => hasInstalled(client, server));
  if (lacking.length + having.length === 0) return <p className="truncate font-semibold">{server}</p>;

  function open(chosen: clients.Client[], remove: boolean): void {
    start({ kind: "installMany", servers: [server], clients: chosen.map(({ id }) => id), project, remove });
  }
  // The arrow keys move through the grid, so they must not open the menu as well.
  const onKeyDown: RowControl["onKeyDown"] = (event) => {
    if (!event.key.startsWith("Arrow")) return;
    keys.onKeyDown(event);
    event.stopPropagation();
  };
  return (
    <Menu
      align="start"
      trigger={
        <button
          type="button"
          aria-label={t("clients.serverMenu", { server })}
          className="row -ml-2 gap-1 py-0.5 font-semibold"
          {...keys}
          onKeyDownCapture={onKeyDown}
        >
          <span className="truncate">{server}</span>
          <ChevronDown className="text-dim" />
        </button>
      }
      items={[
        lacking.length > 0 && {
          label: t("installMany.inAll"),
          icon: <Plus />,
          onSelect: () => open(lacking, false),
        },
        having.length > 0 && {
          label: t("installMany.fromAll"),
          icon: <Minus />,
          onSelect: () => open(having, true),
        },
      ]}
    />
  );
}
