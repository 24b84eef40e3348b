import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type servers } from "../../api/backend";
import { stateLabel } from "./State";
import { StateWatch } from "./stateWatch";

/** Tells a screen reader when servers change their state, and the desktop when they go down behind the user's back. */
export function StateNews({ servers }: { servers: servers.Server[] }): ReactNode {
  const { t } = useTranslation();
  const [watch] = useState(() => new StateWatch());
  const [news, setNews] = useState("");
  const look = useEffectEvent((now: servers.Server[]) => {
    const { changed, down } = watch.see(now, document.hasFocus());
    const tell = (about: servers.Server[], many: "news.changed" | "news.down") =>
      about.length > 3
        ? t(many, { count: about.length })
        : about.map((server) => t("news.state", { name: server.name, state: stateLabel(server) })).join(" · ");
    if (changed.length) setNews(tell(changed, "news.changed"));
    // On a desktop without notifications, the window still shows it.
    if (down.length) backend.Notify(tell(down, "news.down"), t("news.why")).catch(() => {});
  });
  useEffect(() => look(servers), [servers]);
  return (
    <p aria-live="polite" className="sr-only">
      {news}
    </p>
  );
}
