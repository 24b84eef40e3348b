import { useQueryClient } from "@tanstack/react-query";
import { Ban, CopyPlus, Ellipsis, Power, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type desk } from "../../api/backend";
import { refresh } from "../../api/cache";
import { useKept } from "../../app/memory";
import { useGo } from "../../app/route";
import { formatAge, formatBytes, joinFacts } from "../../locales/format";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Header } from "../../ui/Layout";
import Menu from "../../ui/Menu";
import { useAttempt } from "../../ui/Toasts";
import { useNow } from "../../ui/useNow";
import { State } from "./State";
import { useConnection } from "./useConnection";

export function ServerHeader({ server }: { server: desk.Server }): ReactNode {
  const { t } = useTranslation();
  const { connect, reconnect, disconnect, setDisabled } = useConnection(server.name);
  const now = useNow(server.connected);
  const facts = joinFacts(
    server.transport,
    server.protocolVersion,
    server.connected && server.connectedAt && t("server.up", { time: formatAge(server.connectedAt, now) }),
    server.memoryBytes && formatBytes(server.memoryBytes),
  );
  const active = server.connected || server.state === "connecting";
  const retrying = !active && server.state === "offline" && !!server.activity;
  return (
    <Header
      title={server.name}
      facts={facts}
      status={
        <span role="status">
          <State server={server} />
        </span>
      }
    >
      {server.connected && <Button onClick={reconnect}>{t("action.reconnect")}</Button>}
      {(active || retrying) && <Button onClick={disconnect}>{t("action.disconnect")}</Button>}
      {!active && server.state !== "disabled" && <Button onClick={connect}>{t("action.connect")}</Button>}
      {server.state === "disabled" && <Button onClick={() => setDisabled(false)}>{t("action.enable")}</Button>}
      <ServerMenu server={server} />
    </Header>
  );
}

function ServerMenu({ server: { name, state } }: { server: desk.Server }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const cache = useQueryClient();
  const attempt = useAttempt();
  const { setDisabled } = useConnection(name);
  const [, keepDraft] = useKept("edit", name);
  const [deleting, setDeleting] = useState(false);

  async function duplicate(): Promise<void> {
    const copy = await backend.DuplicateServer(name);
    await refresh(cache, "servers");
    go({ screen: "server", name: copy, tab: "settings" });
  }
  async function remove(): Promise<void> {
    setDeleting(false);
    await backend.RemoveServer(name);
    keepDraft(undefined);
    go({ screen: "overview" });
  }

  return (
    <>
      <Menu
        align="end"
        trigger={
          <Button aria-label={t("server.more")}>
            <Ellipsis />
          </Button>
        }
        items={[
          { label: t("action.duplicate"), icon: <CopyPlus />, onSelect: () => attempt(duplicate()) },
          state === "disabled"
            ? { label: t("action.enable"), icon: <Power />, onSelect: () => setDisabled(false) }
            : { label: t("action.disable"), icon: <Ban />, onSelect: () => setDisabled(true) },
          { label: t("action.delete"), icon: <Trash2 />, danger: true, onSelect: () => setDeleting(true) },
        ]}
      />
      {deleting && (
        <Dialog
          danger
          title={t("server.deleteTitle", { name })}
          description={t("server.deleteText")}
          action={t("common.delete")}
          onSubmit={() => attempt(remove())}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
