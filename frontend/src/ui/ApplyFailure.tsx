import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { toFault } from "../api/fault";
import { Rejection } from "./FaultView";
import { Notice } from "./Notice";

/** Says why a previewed change was not made. */
export function ApplyFailure({ error }: { error: unknown }): ReactNode {
  const { t } = useTranslation();
  if (toFault(error).code === "file_changed") return <Notice tone="warn">{t("common.previewChanged")}</Notice>;
  return <Rejection error={error} />;
}
