import { useQuery } from "@tanstack/react-query";
import { FileBraces, KeyRound, LayoutList, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { desk } from "../api/backend";
import { queries } from "../api/queries";
import { FileMenu } from "../features/file/FileMenu";
import { StateGlyph, stateLabel, stateTone } from "../features/server/State";
import { formatDuration } from "../locales/format";
import { Button } from "../ui/Button";
import { useRows } from "../ui/useRows";
import { useKept } from "./memory";
import { type Route, useRoute } from "./route";

const rowHeight = 30;

export function Sidebar({ file, servers }: { file: desk.File; servers: desk.Server[] }): ReactNode {
  const { t } = useTranslation();
  const [, go] = useRoute();
  const [textDraft] = useKept("text");
  const secrets = useQuery(queries.secrets());
  const missing = secrets.data?.inputs.filter((input) => !input.stored && input.usedBy.length > 0).length ?? 0;
  return (
    <nav aria-label={t("nav.label")} className="flex w-[236px] shrink-0 flex-col gap-px border-r bg-side p-2">
      <FileMenu file={file} />
      <Item to={{ screen: "overview" }} icon={<LayoutList />} name={t("overview.title")} />
      <div className="flex items-center justify-between px-2 pt-3.5 pb-1">
        <h2 className="caption">{t("nav.servers")}</h2>
        <Button
          look="link"
          className="gap-0.5! text-2xs font-semibold"
          aria-label={t("settings.add")}
          onClick={() => go({ screen: "add" })}
        >
          <Plus />
          {t("common.add")}
        </Button>
      </div>
      <ServerList servers={servers} />
      <Item to={{ screen: "secrets" }} icon={<KeyRound />} name={t("secrets.title")}>
        {missing > 0 && <span className="text-warn">{t("secrets.missingCount", { count: missing })}</span>}
      </Item>
      <Item to={{ screen: "file" }} icon={<FileBraces />} name={t("file.edit")}>
        {textDraft !== undefined && <span className="text-warn">{t("common.unsaved")}</span>}
      </Item>
    </nav>
  );
}

function ServerList({ servers }: { servers: desk.Server[] }): ReactNode {
  const { t } = useTranslation();
  const rows = useRows(servers.length, rowHeight);
  return (
    <div ref={rows.scroller} className="min-h-0 flex-1 overflow-y-auto">
      {servers.length === 0 && <p className="px-2 py-1 text-xs text-dim">{t("nav.noServers")}</p>}
      <div style={rows.padding}>
        {rows.visible
          .flatMap((index) => servers[index] ?? [])
          .map((server) => (
            <Item
              key={server.name}
              to={{ screen: "server", name: server.name }}
              icon={<StateGlyph server={server} />}
              name={server.name}
            >
              {server.state === "online" && server.latencyMs > 0 ? (
                <span className="text-dim tabular-nums">
                  <span className="sr-only">{stateLabel(server)} </span>
                  {formatDuration(server.latencyMs)}
                </span>
              ) : (
                <span className={stateTone(server)}>{stateLabel(server)}</span>
              )}
            </Item>
          ))}
      </div>
    </div>
  );
}

function Item({
  to,
  icon,
  name,
  children,
}: {
  to: Route;
  icon: ReactNode;
  name: string;
  children?: ReactNode;
}): ReactNode {
  const [route, go] = useRoute();
  const current =
    to.screen === "server" ? route.screen === "server" && route.name === to.name : route.screen === to.screen;
  return (
    <button
      type="button"
      aria-current={current}
      className="row relative shrink-0"
      style={{ height: rowHeight }}
      onClick={() => go(to)}
    >
      <span className="text-dim">{icon}</span>
      <span title={name} className="flex-1 truncate">
        {name}
      </span>{" "}
      <span className="text-xs">{children}</span>
    </button>
  );
}
