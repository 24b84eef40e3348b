import { useQuery } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { folderName } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Segments } from "../../ui/Segments";
import { useAttempt } from "../../ui/Toasts";

/** The user's own settings, which is "", or a project's folder: that of the open file until another is chosen. */
export function ScopePicker({ project, onChange }: { project: string; onChange: (to: string) => void }): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const workspace = useQuery(queries.workspace()).data;
  const choose = () => attempt(backend.ChooseFolder().then((folder) => folder && onChange(folder)));
  function pick(inProject: boolean): void {
    if (!inProject) onChange("");
    else if (workspace) onChange(workspace);
    else choose();
  }
  return (
    <div className="flex min-w-0 flex-1 items-center gap-2">
      <div className="shrink-0">
        <Segments
          large
          label={t("clients.scope")}
          value={project !== ""}
          options={[
            { value: false, label: t("clients.user") },
            { value: true, label: t("clients.project") },
          ]}
          onChange={pick}
        />
      </div>
      {project && (
        <Button
          look="link"
          className="min-w-0 shrink!"
          title={project}
          aria-label={t("clients.otherProject", { project })}
          onClick={choose}
        >
          <FolderOpen />
          <span className="truncate">{folderName(project)}</span>
        </Button>
      )}
    </div>
  );
}
