import { ChevronDown, Download, Eraser } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type desk, type traffic } from "../../api/backend";
import { queries } from "../../api/queries";
import { useKept } from "../../app/memory";
import { Button, IconButton } from "../../ui/Button";
import { Select } from "../../ui/Input";
import { ListFilter, PagedList } from "../../ui/PagedList";
import { Segments } from "../../ui/Segments";
import { Tabs } from "../../ui/Tabs";
import { useAttempt, useSaveAs } from "../../ui/Toasts";
import { ToggleChip } from "../../ui/ToggleChip";
import { usePaged } from "../../ui/usePaged";
import { EventDetail } from "./EventDetail";
import { EventRow } from "./EventRow";
import { useTail } from "./useTail";
import type { DrawerTab } from "./WithDrawer";

const rowHeight = 24;
const groups = { all: [], messages: ["sent", "received"], http: ["http"], output: ["stderr", "log", "stray", "note"] };
const levels = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"];
const compact = "min-h-6! py-0.5! text-xs";

interface View {
  allServers: boolean;
  group: keyof typeof groups;
  text: string;
  probes: boolean;
}

const everything: View = { allServers: false, group: "all", text: "", probes: false };

interface DrawerProps {
  server?: desk.Server;
  tab: DrawerTab;
  /** Undefined closes the drawer. */
  onTab: (tab: DrawerTab | undefined) => void;
}

export default function Drawer({ server, tab, onTab }: DrawerProps): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const saveAs = useSaveAs();
  const [view = everything, keep] = useKept<View>("traffic view");
  const update = (changes: Partial<View>) => keep({ ...view, ...changes });
  const filter: traffic.Filter = {
    server: (!view.allServers && server?.name) || "",
    kinds: groups[tab === "log" ? "output" : view.group],
    text: view.text,
    probes: view.probes,
  };

  const aside = (
    <div className="flex items-center gap-1">
      {server && (
        <Segments
          label={t("traffic.scope")}
          value={view.allServers}
          options={[
            { value: false, label: t("traffic.thisServer") },
            { value: true, label: t("traffic.allServers") },
          ]}
          onChange={(allServers) => update({ allServers })}
        />
      )}
      <IconButton className="ml-2" label={t("traffic.export")} onClick={() => saveAs(backend.ExportTraffic(filter))}>
        <Download />
      </IconButton>
      <IconButton label={t("traffic.clear")} onClick={() => attempt(backend.ClearTraffic(filter.server))}>
        <Eraser />
      </IconButton>
      <IconButton label={t("traffic.hide")} onClick={() => onTab(undefined)}>
        <ChevronDown />
      </IconButton>
    </div>
  );

  const events = (none: string, controls: ReactNode) => (
    <Events key={filter.server} filter={filter} none={none} onText={(text) => update({ text })}>
      {controls}
    </Events>
  );
  const kinds = (
    <>
      <Segments
        label={t("traffic.kinds")}
        value={view.group}
        options={(Object.keys(groups) as View["group"][]).map((value) => ({
          value,
          label: t(`traffic.group.${value}`),
        }))}
        onChange={(group) => update({ group })}
      />
      <ToggleChip label={t("traffic.probes")} pressed={view.probes} onChange={(probes) => update({ probes })} />
    </>
  );
  const level = server?.offers?.includes("logging") && (
    <Select
      aria-label={t("traffic.level")}
      className={`${compact} [&+svg]:top-[5px]`}
      value={server.logLevel ?? ""}
      onChange={(event) => attempt(backend.SetLogLevel(server.name, event.target.value))}
    >
      {!server.logLevel && <option value="">{t("traffic.noLevel")}</option>}
      {levels.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </Select>
  );
  return (
    <section aria-label={t("traffic.title")} className="flex min-h-0 flex-1 flex-col">
      <Tabs
        label={t("traffic.views")}
        value={tab}
        onChange={onTab}
        aside={aside}
        tabs={[
          { id: "traffic", label: t("traffic.title"), panel: events(t("traffic.none"), kinds) },
          { id: "log", label: t("traffic.log"), panel: events(t("traffic.noLog"), level) },
        ]}
      />
    </section>
  );
}

interface EventsProps {
  filter: traffic.Filter;
  /** What an empty list says. */
  none: string;
  onText: (text: string) => void;
  /** Further controls of the filter. */
  children: ReactNode;
}

function Events({ filter, none, onText, children }: EventsProps): ReactNode {
  const { t } = useTranslation();
  const [seq, setSeq] = useState<number>();
  const list = usePaged(
    (page) => queries.traffic(filter, page),
    (page) => page.rows,
    rowHeight,
  );
  const tail = useTail(list);
  const choice = {
    list,
    isCurrent: (row: traffic.Row) => row.seq === seq,
    onSelect: (row: traffic.Row) => {
      tail.setFollowing(false);
      setSeq(row.seq);
    },
  };
  const empty = (
    <p className="m-auto flex gap-2 text-dim">
      {filter.text ? t("traffic.noMatch") : none}
      {filter.text && (
        <Button look="link" onClick={() => onText("")}>
          {t("tools.clearFilter")}
        </Button>
      )}
    </p>
  );
  return (
    <>
      <div className="flex shrink-0 items-center gap-3 px-4 py-1.5">
        <ListFilter
          {...choice}
          className={`${compact} w-44!`}
          label={t("traffic.filter")}
          value={filter.text}
          onText={onText}
        />
        {children}
        <p className="flex-1 truncate text-right text-xs text-dim tabular-nums">
          {t("traffic.count", { count: list.count })}
        </p>
        <ToggleChip label={t("traffic.follow")} pressed={tail.following} onChange={tail.setFollowing} />
      </div>
      <div className="flex min-h-0 flex-1">
        <div className="@container flex min-w-0 flex-1 flex-col">
          <PagedList
            {...choice}
            label={t("traffic.events")}
            empty={empty}
            onScroll={tail.onScroll}
            row={(row) => <EventRow row={row} showServer={!filter.server} />}
          />
        </div>
        {seq !== undefined && (
          <div className="w-[42%] overflow-auto rounded-tl-lg border-t border-l px-3 pt-1 pb-3">
            <EventDetail seq={seq} onClose={() => setSeq(undefined)} />
          </div>
        )}
      </div>
    </>
  );
}
