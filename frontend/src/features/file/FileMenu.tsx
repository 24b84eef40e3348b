import { ChevronsUpDown, Copy, FolderOpen, House } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { backend, copyText, type desk } from "../../api/backend";
import { useOpenFile } from "./useOpenFile";

// The menu's code is large, and the first paint does not need it.
const Menu = lazy(() => import("../../ui/Menu"));

export function FileMenu({ file }: { file: desk.File }): ReactNode {
  const { t } = useTranslation();
  const open = useOpenFile();
  const face = (
    <>
      <span className="min-w-0 flex-1">
        <span className="block truncate font-semibold">{file.name}</span>
        <span className="block truncate text-xs text-dim">{file.folder}</span>
      </span>
      <ChevronsUpDown className="text-dim" />
    </>
  );
  return (
    <Suspense fallback={<div className="row mb-2 py-1.5">{face}</div>}>
      <Menu
        align="start"
        trigger={
          <button
            type="button"
            aria-label={t("file.menu", { name: file.name })}
            title={file.path}
            className="row mb-2 py-1.5"
          >
            {face}
          </button>
        }
        items={[
          { label: t("file.open"), icon: <FolderOpen />, onSelect: () => open(backend.ChooseFile()) },
          !file.userLevel && { label: t("file.openUser"), icon: <House />, onSelect: () => open(backend.UserFile()) },
          { label: t("file.copyPath"), icon: <Copy />, onSelect: () => void copyText(file.path) },
        ]}
      />
    </Suspense>
  );
}
