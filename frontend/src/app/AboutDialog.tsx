import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { type ShortcutID, shortcutIDs, shortcutLabel, shortcuts } from "../actions/shortcuts";
import { type Action, useActions } from "../actions/useActions";
import { queries } from "../api/queries";
import { Dialog } from "../ui/Dialog";

/** The version, and the keys that work. */
export default function AboutDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { t } = useTranslation();
  const version = useQuery(queries.version()).data ?? "";
  const rows = useShortcutHelp();
  return (
    <Dialog title="MCP Desk" description={t("about.version", { version })} onClose={onClose}>
      <dl className="card divide-y">
        {rows.map(({ label, keys }) => (
          <div key={keys} className="flex justify-between px-3 py-1.5">
            <dt>{label}</dt>
            <dd className="text-dim">{keys}</dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}

function hasDigitKey(id: ShortcutID): boolean {
  return /^\d$/.test(shortcuts[id].key);
}

function useShortcutHelp(): { label: string; keys: string }[] {
  const { t } = useTranslation();
  const actions = useActions();
  const rows = [];
  for (const id of shortcutIDs) {
    // Quitting is no action of the page. The screens, whose keys are digits, share the last row.
    if (id === "quit" || hasDigitKey(id)) continue;
    const action: Action = actions[id];
    rows.push({ label: action.helpLabel ?? action.label, keys: shortcutLabel(id) });
  }
  rows.push({ label: t("about.screens"), keys: `${shortcutLabel("overview")} – ${shortcuts.history.key}` });
  return rows;
}
