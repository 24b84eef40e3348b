import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { config } from "../../api/backend";
import { queries } from "../../api/queries";

/** The draft, with the backend's word on which values look like credentials. That word trails the typing by a moment. */
export function useFlagged(draft: config.Draft): config.Draft {
  const { data: judged = draft } = useQuery({ ...queries.flagged(draft), placeholderData: keepPreviousData });
  const flag = (value: config.Value, like = value) => ({ ...value, credential: like.credential });
  // After a row is added or removed, the rows keep their own flags until the next answer.
  const list = (field: "args" | "env" | "headers") =>
    judged[field]?.length === draft[field].length
      ? draft[field].map((value, index) => flag(value, judged[field][index]))
      : draft[field];
  return { ...draft, url: flag(draft.url, judged.url), args: list("args"), env: list("env"), headers: list("headers") };
}
