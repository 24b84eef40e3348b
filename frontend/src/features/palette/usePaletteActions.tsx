import { useQuery } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { useActions } from "../../actions/useActions";
import type { servers } from "../../api/backend";
import { queries } from "../../api/queries";
import { useGo } from "../../app/route";
import type { MenuItem } from "../../ui/Menu";
import { useFileActions } from "../file/useFileActions";
import { tabsOf } from "../server/tabs";
import { useServerActions } from "../server/useServerActions";

/** The actions that the palette lists: first those for the server on the screen, then those of the table. */
export function usePaletteActions(file: servers.File, server: servers.Server | undefined): MenuItem[] {
  const forServer = useServerEntries(server);
  const actions = useActions();
  const fileMenu = useFileActions(file);
  const hasChecks = !!useQuery(queries.checks()).data?.checks.length;
  const hasPins = !!useQuery(queries.pins()).data?.length;

  const general = Object.values(actions).flatMap((action) => {
    if (!("onSelect" in action)) return [];
    if (action === actions.palette) return [];
    if (action === actions.runChecks && !hasChecks && !hasPins) return [];
    // The file menu begins with this action, and the rest of that menu follows it here too.
    if (action === actions.open) return fileMenu;
    return [action];
  });
  return [...forServer, ...general];
}

/** A server's tabs, buttons and menu, each marked with its name. */
function useServerEntries(server: servers.Server | undefined): MenuItem[] {
  const { t } = useTranslation();
  const go = useGo();
  const { buttons, menu } = useServerActions(server);
  if (!server) return [];
  const tabs = tabsOf(server).map((tab) => ({
    label: t("palette.goTo", { place: t(`${tab}.title`) }),
    icon: <ArrowRight />,
    onSelect: () => go({ screen: "server", name: server.name, tab }),
  }));
  return [...tabs, ...buttons, ...menu].map((entry) => ({ ...entry, note: server.name }));
}
