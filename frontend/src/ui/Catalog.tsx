import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button, IconButton } from "./Button";
import { type Choice, ListFilter, PagedList } from "./PagedList";
import { useAttempt } from "./Toasts";
import type { Paged } from "./usePaged";

export const catalogRowHeight = 48;

interface CatalogProps<Item> extends Choice<Item> {
  list: Paged<Item, { matched: number; total: number }>;
  kind: "tools" | "resources" | "resourceTemplates" | "prompts";
  filter: string;
  onFilter: (text: string) => void;
  /** Absent while the server cannot be asked. */
  refresh?: () => Promise<void>;
  row: (item: Item) => ReactNode;
}

/** One of a server's lists, under its filter. */
export function Catalog<Item>({ kind, filter, onFilter, refresh, row, ...choice }: CatalogProps<Item>): ReactNode {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const { head } = choice.list;
  return (
    <>
      <div className="flex items-center gap-1 p-2 pb-1.5">
        <ListFilter {...choice} label={t(`${kind}.filter`)} value={filter} onText={onFilter} />
        <IconButton label={t(`${kind}.refresh`)} disabled={!refresh} onClick={() => refresh && attempt(refresh())}>
          <RefreshCw />
        </IconButton>
      </div>
      {filter && head && (
        <p role="status" className="flex justify-between px-4 pb-1 text-xs text-dim">
          {t("tools.matched", { matched: head.matched, count: head.total })}
          <Button look="link" onClick={() => onFilter("")}>
            {t("tools.clearFilter")}
          </Button>
        </p>
      )}
      <PagedList {...choice} label={t(`${kind}.title`)} row={row} />
    </>
  );
}
