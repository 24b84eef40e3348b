import { Copy, FolderOpen, House } from "lucide-react";
import { useTranslation } from "react-i18next";
import { backend, copyText, type desk } from "../../api/backend";
import type { MenuItem } from "../../ui/Menu";
import { useOpenFile } from "./useOpenFile";

/** The items of the file menu, which the palette lists too. */
export function useFileActions(file: desk.File): MenuItem[] {
  const { t } = useTranslation();
  const open = useOpenFile();
  return [
    { label: t("file.open"), icon: <FolderOpen />, onSelect: () => open(backend.ChooseFile()) },
    !file.userLevel && { label: t("file.openUser"), icon: <House />, onSelect: () => open(backend.UserFile()) },
    { label: t("file.copyPath"), icon: <Copy />, onSelect: () => void copyText(file.path) },
  ].filter((item) => item !== false);
}
