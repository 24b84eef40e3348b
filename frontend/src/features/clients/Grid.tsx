import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { desk } from "../../api/backend";
import { useStart } from "../../app/task";
import { joinFacts, sentence } from "../../locales/format";
import { type RowControl, useListKeys } from "../../ui/useListKeys";
import { useRows } from "../../ui/useRows";
import { ClientMenu } from "./ClientMenu";
import { entryLooks, entryOf } from "./entries";

const rowHeight = 54;
const nameWidth = 170;
const cellWidth = 134;

interface GridProps {
  hosts: desk.Host[];
  project: string;
  names: string[];
  /** The names that only clients still have. */
  gone: Set<string>;
  /** Stands under the rows. */
  children: ReactNode;
}

/** Servers against clients. Its cells are one Tab stop, within which the arrow keys move. */
export function Grid({ hosts, project, names, gone, children }: GridProps): ReactNode {
  const { t } = useTranslation();
  const start = useStart();
  const rows = useRows(names.length, rowHeight);
  const keys = useListKeys(rows);
  const [column, setColumn] = useState<string>();

  function row(index: number, server: string): ReactNode {
    const open = hosts.filter((host) => !host.error && (!gone.has(server) || entryOf(host, server).state !== "none"));
    const stop = open.find(({ id }) => id === column) ?? open[0];
    return (
      <tr key={server} style={{ height: rowHeight }}>
        <th scope="row" title={server} className="sticky left-0 bg-bg">
          <p className="truncate font-semibold">{server}</p>
          {gone.has(server) && <p className="text-2xs font-normal text-dim">{t("clients.gone")}</p>}
        </th>
        {hosts.map((host) => (
          <td key={host.id} className="px-1!" onFocus={() => setColumn(host.id)}>
            {open.includes(host) ? (
              <Cell
                host={host}
                server={server}
                keys={keys(index, host !== stop)}
                onOpen={() => start({ kind: "install", server, host: host.id, project })}
              />
            ) : (
              <span className="px-2 text-dim">–</span>
            )}
          </td>
        ))}
      </tr>
    );
  }

  return (
    <div
      ref={rows.scroller}
      tabIndex={-1}
      className="flex min-h-0 flex-1 scroll-pt-12 flex-col overflow-auto outline-none [overflow-anchor:none]"
      style={{ scrollPaddingLeft: nameWidth }}
    >
      <div className="shrink-0" style={{ minHeight: rows.padding.minHeight }}>
        <table
          className="data-table border-separate border-spacing-0"
          aria-label={t("clients.grid")}
          style={{ minWidth: nameWidth + hosts.length * cellWidth }}
        >
          <thead>
            <tr>
              <th className="left-0 z-2" style={{ width: nameWidth }}>
                {t("overview.server")}
              </th>
              {hosts.map((host) => (
                <th key={host.id} scope="col" className="z-1 px-1! pb-1">
                  <ClientMenu host={host} project={project} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr style={{ height: rows.padding.paddingTop }} />
            {rows.visible.map((index) => names[index] !== undefined && row(index, names[index]))}
            <tr style={{ height: rows.padding.paddingBottom }} />
          </tbody>
        </table>
      </div>
      {children}
    </div>
  );
}

interface CellProps {
  host: desk.Host;
  server: string;
  keys: RowControl;
  onOpen: () => void;
}

function Cell({ host, server, keys, onOpen }: CellProps): ReactNode {
  const { t } = useTranslation();
  const { state, why } = entryOf(host, server);
  const label = t(`clients.state.${state}`);
  const reason = why && sentence(why.replace(`"${server}" `, ""));
  return (
    <button
      type="button"
      aria-label={t("clients.cell", { server, client: host.name, state: joinFacts(label, reason) })}
      title={reason}
      className="row h-[50px] max-w-64 flex-col items-stretch justify-center gap-0"
      onClick={onOpen}
      {...keys}
    >
      <span className={`flex items-center gap-1.5 whitespace-nowrap ${entryLooks[state].tone}`}>
        {entryLooks[state].glyph}
        {label}
      </span>
      {reason && <span className="line-clamp-2 text-2xs/3.5 wrap-anywhere text-dim">{reason}</span>}
    </button>
  );
}
