import { queryOptions } from "@tanstack/react-query";
import { backend } from "./backend";

/** The number of rows in one page of a long list. */
export const pageSize = 200;

function query<T>(queryKey: (string | number)[], queryFn: () => Promise<T>, gcTime = 60_000) {
  return queryOptions({ queryKey, queryFn, gcTime });
}

/** Everything the page reads. Answers that are large, or that a form starts from, are dropped once unused. */
export const queries = {
  file: () => query(["file"], backend.File),
  text: () => query(["file", "text"], backend.Text, 0),
  fileSchema: () => query(["schema"], backend.FileSchema),
  servers: () => query(["servers"], backend.Servers),
  about: (name: string) => query(["servers", "about", name], () => backend.About(name)),
  edit: (name: string) => query(["servers", "edit", name], () => backend.Edit(name), 0),
  /** Not refreshed while shown: the user agrees to the version that they read. */
  review: (name: string) => query(["review", name], () => backend.Review(name), 0),
  secrets: () => query(["secrets"], backend.Secrets),
  adoptable: (oldFile: string) => query(["secrets", "adoptable", oldFile], () => backend.Adoptable(oldFile), 0),
  tools: (server: string, filter: string, page: number) =>
    query([`tools:${server}`, "page", filter, page], () => backend.Tools(server, filter, page * pageSize, pageSize)),
  tool: (server: string, name: string) => query([`tools:${server}`, "tool", name], () => backend.Tool(server, name)),
  run: (id: string) => query([`run:${id}`], () => backend.Run(id), 0),
  lines: (id: string, part: number, page: number) =>
    query(["lines", id, part, page], () => backend.RunLines(id, part, page * pageSize, pageSize), 5_000),
  media: (id: string, part: number) => query(["media", id, part], () => backend.RunMedia(id, part), 0),
};

/** The pages that hold these rows. */
export function pagesOf(rows: number[]): number[] {
  return [...new Set(rows.map((row) => Math.floor(row / pageSize)))];
}
