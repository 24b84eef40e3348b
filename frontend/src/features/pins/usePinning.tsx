import { useQuery } from "@tanstack/react-query";
import { GitCompareArrows, Pin, PinOff } from "lucide-react";
import { useTranslation } from "react-i18next";
import { backend, type pins, type servers } from "../../api/backend";
import { queries } from "../../api/queries";
import { useStart } from "../../app/task";
import type { MenuItem } from "../../ui/Menu";
import { useAttempt, useNotify } from "../../ui/Toasts";

/** A server's pins, if it has any, and what can be done about them. Pinning needs the `entry` to have listed its tools. */
export function usePinning(
  server: string,
  entry: servers.Server | undefined,
): { pins?: pins.Report; actions: MenuItem[] } {
  const { t } = useTranslation();
  const start = useStart();
  const attempt = useAttempt();
  const notify = useNotify();
  const { data, isSuccess } = useQuery(queries.pins());
  if (!isSuccess) return { actions: [] };
  const pins = data.find((pins) => pins.server === server);
  const pin = () => attempt(backend.Pin(server, [], "").then(() => notify(t("pins.pinned", { server }))));
  const actions = [
    !pins && !!(entry?.connected || entry?.tools) && { label: t("pins.pin"), icon: <Pin />, onSelect: pin },
    !!pins?.changed && {
      label: t("pins.review"),
      icon: <GitCompareArrows />,
      onSelect: () => start({ kind: "drift", server }),
    },
    !!pins && { label: t("pins.unpin"), icon: <PinOff />, onSelect: () => start({ kind: "unpin", server }) },
  ];
  return { pins, actions: actions.filter((action) => action !== false) };
}
