import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Warnings } from "../../ui/Notice";
import { useSaveAs } from "../../ui/Toasts";

/** Writes a file for Agents-Flex, then shows the remarks on it, if there are any. */
export function FlexExport(): ReactNode {
  const { t } = useTranslation();
  const saveAs = useSaveAs();
  const [notes, setNotes] = useState<string[]>();
  async function save(): Promise<string> {
    const exported = await backend.ExportFlex();
    if (exported.path) setNotes(exported.notes);
    return exported.path;
  }
  return (
    <>
      <Button onClick={() => saveAs(save())}>{t("flex.export")}</Button>
      {!!notes?.length && (
        <Dialog title={t("flex.exported")} description={t("flex.exportedText")} onClose={() => setNotes(undefined)}>
          <Warnings warnings={notes} />
        </Dialog>
      )}
    </>
  );
}
