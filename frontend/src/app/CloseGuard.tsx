import { lazy, type ReactNode, Suspense, useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, onClosing } from "../api/backend";
import { flushWrites, useWritesWaiting } from "./laterWrites";
import { useUnsaved } from "./memory";

const Dialog = lazy(() => import("../ui/Dialog").then(({ Dialog }) => ({ default: Dialog })));

/** Holds the window open until typed arguments are stored, and asks before unsaved edits are lost. */
export function CloseGuard(): ReactNode {
  const { t } = useTranslation();
  const unsaved = useUnsaved();
  const hold = useWritesWaiting() || unsaved.length > 0;
  const [asking, setAsking] = useState(false);
  const quit = () => void flushWrites().then(backend.Quit);
  const closing = useEffectEvent(() => (unsaved.length ? setAsking(true) : quit()));
  useEffect(() => onClosing(closing), []);
  useEffect(() => void backend.SetUnsaved(hold), [hold]);
  if (!asking) return null;
  return (
    <Suspense>
      <Dialog
        danger
        title={t("closing.title")}
        description={t("closing.text")}
        action={t("closing.quit")}
        onSubmit={quit}
        onClose={() => setAsking(false)}
      >
        <ul className="card divide-y">
          {unsaved.map(({ file, server }) => (
            <li key={`${file} ${server}`} className="px-3 py-2">
              <p className="font-semibold">
                {server === undefined ? t("file.text") : server ? t("closing.settings", { server }) : t("settings.new")}
              </p>
              <p className="mono text-dim">{file}</p>
            </li>
          ))}
        </ul>
      </Dialog>
    </Suspense>
  );
}
