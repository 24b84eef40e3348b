import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { runs, servers } from "../../api/backend";
import { useGo } from "../../app/route";
import { Button } from "../../ui/Button";
import { launcherClient } from "./origin";

/** Says why another client's request has no arguments and no result, if that is so. */
export function Unrecorded({ past, servers }: { past: runs.Past; servers: servers.Server[] }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const { origin, server_name: name } = past.request;
  // The arguments of a refused call are never kept, whether recording is on or off.
  if (past.request.outcome === "refused") return null;
  if (launcherClient(origin) === undefined || past.argumentsJSON || past.run.bytes || past.timeline?.length)
    return null;
  return (
    <div className="card px-3 py-2">
      <p className="text-dim">{t("history.unrecorded")}</p>
      {servers.some((server) => server.name === name) && (
        <Button look="link" className="mt-1" onClick={() => go({ screen: "server", name, tab: "settings" })}>
          {t("action.editSettings")}
        </Button>
      )}
    </div>
  );
}
