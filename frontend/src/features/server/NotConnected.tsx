import { Ban, LoaderCircle, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { servers } from "../../api/backend";
import { say } from "../../locales/backend";
import { Button } from "../../ui/Button";
import { Empty } from "../../ui/Layout";
import { FailureCard } from "../doctor/FailureCard";
import { useConnection } from "./useConnection";

/** Stands in for a list that needs a connection. */
export function NotConnected({ server }: { server: servers.Server }): ReactNode {
  const { t } = useTranslation();
  const { connect, disconnect, setDisabled } = useConnection(server.name);
  if (server.state === "connecting") {
    return (
      <Empty
        icon={<LoaderCircle className="motion-safe:animate-spin" />}
        title={t("state.connecting")}
        text={say(server.activity) || server.target}
      >
        <Button onClick={disconnect}>{t("common.cancel")}</Button>
      </Empty>
    );
  }
  if (server.state === "disabled") {
    return (
      <Empty icon={<Ban />} title={t("tools.disabled")} text={t("tools.disabledText")}>
        <Button look="primary" onClick={() => setDisabled(false)}>
          {t("action.enable")}
        </Button>
      </Empty>
    );
  }
  if (server.error) {
    return (
      <div className="p-4">
        <FailureCard server={server} fault={server.error} />
      </div>
    );
  }
  return (
    <Empty icon={<Plug />} title={t("tools.idle")} text={t("tools.idleText")}>
      <Button look="primary" onClick={connect}>
        {t("action.connect")}
      </Button>
    </Empty>
  );
}
