import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { backend, type servers } from "../../api/backend";
import { queries } from "../../api/queries";

interface Naming {
  /** The name that a new server gets if none is typed. It is empty until there is a command or a URL. */
  suggestion: string;
  /** Fills in that name. It asks again, because the suggestion on the screen trails the typing by a moment. */
  withName: (edit: servers.Edit) => Promise<servers.Edit>;
}

function lacksName({ original, draft }: servers.Edit): boolean {
  return original === "" && draft.name.trim() === "";
}

export function useNaming(shown: servers.Edit): Naming {
  const taken = (useQuery(queries.servers()).data ?? []).map(({ name }) => name);
  const { transport, command, url } = shown.draft;
  const target = transport === "stdio" ? command : url.text;
  const wanted = lacksName(shown) && target.trim() !== "";
  const { data = "" } = useQuery({
    ...queries.suggestedName(shown.draft, taken),
    enabled: wanted,
    placeholderData: keepPreviousData,
  });

  async function withName(edit: servers.Edit): Promise<servers.Edit> {
    if (!lacksName(edit)) return edit;
    const name = await backend.SuggestName(edit.draft, taken);
    return { ...edit, draft: { ...edit.draft, name } };
  }

  return { suggestion: wanted ? data : "", withName };
}
