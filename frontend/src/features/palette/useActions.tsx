import { useQuery } from "@tanstack/react-query";
import {
  Activity,
  ArrowRight,
  Import,
  Info,
  KeyRound,
  ListChecks,
  MessagesSquare,
  Plug,
  Plus,
  ScrollText,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import { backend, type desk } from "../../api/backend";
import { queries } from "../../api/queries";
import { type Route, useGo } from "../../app/route";
import { useStart } from "../../app/task";
import type { MenuItem } from "../../ui/Menu";
import { shortcutLabel } from "../../ui/shortcuts";
import { useAttempt } from "../../ui/Toasts";
import { useTest } from "../checks/useTest";
import { useFileActions } from "../file/useFileActions";
import { useOpenConversation } from "../playground/useConversationID";
import { tabsOf } from "../server/tabs";
import { useServerActions } from "../server/useServerActions";
import { useDrawer } from "../traffic/WithDrawer";

/** The table of all actions, with those for the server on the screen first. */
export function useActions(file: desk.File, server: desk.Server | undefined): MenuItem[] {
  const { t } = useTranslation();
  const go = useGo();
  const start = useStart();
  const attempt = useAttempt();
  const [drawer, setDrawer] = useDrawer();
  const { buttons, menu } = useServerActions(server);
  const fileActions = useFileActions(file);
  const openConversation = useOpenConversation();
  const test = useTest();
  const hasChecks = !!useQuery(queries.checks()).data?.checks.length;
  const hasPins = !!useQuery(queries.pins()).data?.length;
  function runChecks(): void {
    go({ screen: "checks" });
    test.start();
  }
  const goTo = (place: string, route: Route) => ({
    label: t("palette.goTo", { place }),
    icon: <ArrowRight />,
    onSelect: () => go(route),
  });
  const tabs = server
    ? tabsOf(server).map((tab) => goTo(t(`${tab}.title`), { screen: "server", name: server.name, tab }))
    : [];
  return [
    ...[...tabs, ...buttons, ...menu].map((action) => ({ ...action, note: server?.name })),
    { label: t("settings.add"), icon: <Plus />, onSelect: () => go({ screen: "add" }) },
    { label: t("import.open"), icon: <Import />, onSelect: () => start({ kind: "import" }) },
    { label: t("sweep.open"), icon: <KeyRound />, onSelect: () => start({ kind: "sweep" }) },
    { label: t("overview.connectAll"), icon: <Plug />, onSelect: () => attempt(backend.ConnectAll()) },
    ...(hasChecks || hasPins ? [{ label: t("checks.runAllChecks"), icon: <ListChecks />, onSelect: runChecks }] : []),
    {
      label: t("palette.traffic"),
      note: shortcutLabel("traffic"),
      icon: <Activity />,
      onSelect: () => setDrawer(drawer ? undefined : "traffic"),
    },
    { label: t("palette.log"), icon: <ScrollText />, onSelect: () => setDrawer("log") },
    goTo(t("overview.title"), { screen: "overview" }),
    goTo(t("secrets.title"), { screen: "secrets" }),
    goTo(t("clients.title"), { screen: "clients" }),
    goTo(t("checks.title"), { screen: "checks" }),
    goTo(t("playground.title"), { screen: "playground" }),
    { label: t("playground.new"), icon: <MessagesSquare />, onSelect: () => openConversation() },
    goTo(t("history.title"), { screen: "history" }),
    { ...goTo("", { screen: "file" }), label: t("file.edit") },
    ...fileActions,
    { label: t("about.open"), icon: <Info />, onSelect: () => start({ kind: "about" }) },
  ];
}
