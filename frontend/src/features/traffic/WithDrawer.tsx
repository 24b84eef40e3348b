import { ChevronUp } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { useTranslation } from "react-i18next";
import { Group, Panel, Separator } from "react-resizable-panels";
import { ShortcutHint } from "../../actions/ShortcutHint";
import type { servers } from "../../api/backend";
import { ErrorBoundary } from "../../app/ErrorBoundary";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import { ToastArea } from "../../ui/Toasts";
import { useSizes } from "../../ui/useSizes";

const Drawer = lazy(() => import("./Drawer"));

export type DrawerTab = "traffic" | "log";

interface WithDrawerProps {
  /** The server on the screen. */
  server?: servers.Server;
  /** Leaves out the closed drawer's bar. */
  hidden: boolean;
  children: ReactNode;
}

/** A screen above the traffic drawer. Closed, the drawer is a bar, and neither its code nor its events are fetched. */
export function WithDrawer({ server, hidden, children }: WithDrawerProps): ReactNode {
  const { t } = useTranslation();
  const [tab, setTab] = useKept(kept.drawerTab());
  const { defaultLayout, onLayoutChanged } = useSizes("drawer");
  const opener = "flex h-full items-center gap-1.5 px-2 text-xs text-dim hover:text-fg";
  return (
    <div className="flex min-w-0 flex-1 flex-col">
      <Group orientation="vertical" className="min-h-0 flex-1" onLayoutChanged={onLayoutChanged}>
        <Panel id="screen" minSize={260} className="h-full">
          <main className="flex h-full flex-col">{children}</main>
        </Panel>
        {tab && (
          <>
            <Separator aria-label={t("traffic.resize")} className="h-px bg-edge hover:bg-acc" />
            <Panel
              id="drawer"
              defaultSize={`${defaultLayout?.drawer ?? 32}%`}
              minSize={120}
              className="flex h-full flex-col"
            >
              <ErrorBoundary>
                <Suspense>
                  <Drawer server={server} tab={tab} onTab={setTab} />
                </Suspense>
              </ErrorBoundary>
            </Panel>
          </>
        )}
      </Group>
      <div className="flex shrink-0 items-end has-[button]:border-t">
        {!tab && !hidden && (
          <div className="flex h-[27px] shrink-0 px-2">
            <button type="button" aria-expanded={false} className={opener} onClick={() => setTab("traffic")}>
              <ChevronUp />
              {t("traffic.title")}
              <ShortcutHint action="traffic" />
            </button>
            <button type="button" aria-expanded={false} className={opener} onClick={() => setTab("log")}>
              {t("traffic.log")}
            </button>
          </div>
        )}
        <ToastArea />
      </div>
    </div>
  );
}
