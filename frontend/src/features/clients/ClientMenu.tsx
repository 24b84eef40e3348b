import { ChevronDown, Copy, Import, KeyRound, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend, type clients, copyText } from "../../api/backend";
import { useStart } from "../../app/task";
import Menu from "../../ui/Menu";
import { useAttempt, useNotify } from "../../ui/Toasts";

/** The head of a client's column, with what can be done to its file as a whole. */
export function ClientMenu({ client, project }: { client: clients.Client; project: string }): ReactNode {
  const { t } = useTranslation();
  const start = useStart();
  const attempt = useAttempt();
  const notify = useNotify();
  const { id, name, file, others, lastChange } = client;
  const undo = async () => notify(t("undo.done", { what: await backend.UndoClient(id, project) }));
  function fact(): string {
    if (client.error) return t("clients.fileError");
    if (!client.found) return t("clients.notFound");
    return others ? t("clients.others", { count: others }) : t("clients.found");
  }
  return (
    <Menu
      align="start"
      note={file}
      trigger={
        <button
          type="button"
          aria-label={t("clients.menu", { client: `${name}: ${fact()}` })}
          className="row block max-w-64 py-1"
        >
          <span className="flex items-center gap-1 text-[13px]/[19px] text-fg">
            <span className="truncate">{name}</span>
            <ChevronDown className="text-dim" />
          </span>
          <span className={`block truncate font-normal ${client.error ? "text-bad" : ""}`}>{fact()}</span>
        </button>
      }
      items={[
        !!lastChange && {
          label: t("undo.last", { what: lastChange }),
          icon: <Undo2 />,
          onSelect: () => attempt(undo()),
        },
        others > 0 && {
          label: t("clients.import"),
          icon: <Import />,
          onSelect: () => start(project ? { kind: "import", file } : { kind: "import", client: id }),
        },
        client.plaintext > 0 && {
          label: t("sweep.open"),
          icon: <KeyRound />,
          onSelect: () => start({ kind: "sweep", client: { id, project, name } }),
        },
        { label: t("file.copyPath"), icon: <Copy />, onSelect: () => void copyText(file) },
      ]}
    />
  );
}
