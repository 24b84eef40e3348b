import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { queries } from "../api/queries";
import { Dialog } from "../ui/Dialog";
import { keyLabel, shortcutLabel } from "../ui/shortcuts";

/** The version, and the keys that work. */
export default function AboutDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const version = useQuery(queries.version()).data ?? "";
  const keys = [
    [t("about.palette"), shortcutLabel("palette")],
    [t("about.run"), shortcutLabel("run")],
    [t("common.save"), shortcutLabel("save")],
    [t("about.filter"), "/"],
    [t("palette.traffic"), shortcutLabel("traffic")],
    [t("settings.add"), keyLabel("N")],
    [t("import.title"), keyLabel("I")],
    [t("file.open"), keyLabel("O")],
    [t("file.edit"), keyLabel("E")],
    [t("about.screens"), `${keyLabel("1")} – 6`],
  ];
  return (
    <Dialog title="MCP Desk" description={t("about.version", { version })} onClose={onClose}>
      <dl className="card divide-y">
        {keys.map(([action, key]) => (
          <div key={key} className="flex justify-between px-3 py-1.5">
            <dt>{action}</dt>
            <dd className="text-dim">{key}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
