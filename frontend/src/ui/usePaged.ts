import { keepPreviousData, type UseQueryOptions, useQueries, useQuery } from "@tanstack/react-query";
import { pageSize, pagesOf } from "../api/queries";
import { type Rows, useRows } from "./useRows";

export interface Paged<Item, Page = unknown> extends Rows {
  /** The first page, which tells the length. It stays while that of a new filter is fetched. */
  head?: Page;
  error: unknown;
  refetch: () => void;
  /** Undefined until the item's page has come. */
  at: (index: number) => Item | undefined;
}

/** A list that stays in the backend: only the pages in sight are fetched. */
export function usePaged<Page extends { matched: number }, Item>(
  page: (number: number) => UseQueryOptions<Page, Error, Page, (string | number)[]>,
  itemsOf: (page: Page) => Item[],
  rowHeight: number,
): Paged<Item, Page> {
  const { data: head, error, refetch } = useQuery({ ...page(0), placeholderData: keepPreviousData });
  const rows = useRows(head?.matched ?? 0, rowHeight);
  const numbers = pagesOf(rows.visible).filter((number) => number > 0);
  const rest = useQueries({ queries: numbers.map(page) });
  function at(index: number): Item | undefined {
    const found = index < pageSize ? head : rest[numbers.indexOf(Math.floor(index / pageSize))]?.data;
    return found && itemsOf(found)[index % pageSize];
  }
  return { ...rows, head, error, refetch, at };
}
