import { useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { kept } from "../../app/kept";
import { useKeeper, useKept } from "../../app/memory";
import { indented, type Json, stringify } from "../../schema/json";
import { useAttempt, useNotify } from "../../ui/Toasts";
import { useKeepArguments } from "./useArguments";

/** Puts arguments from another screen in a tool's form. If that holds some that were never sent, the user decides. */
export function useOfferArguments(server: string, tool: string): (value: Json) => void {
  const { t } = useTranslation();
  const cache = useQueryClient();
  const attempt = useAttempt();
  const notify = useNotify();
  const keep = useKeeper();
  const keepArguments = useKeepArguments(server, tool);
  const [typed] = useKept(kept.toolArguments({ server, tool }));
  const [lastAttempt] = useKept(kept.attempt({ server, tool }));

  async function inForm(): Promise<string> {
    if (!typed) return backend.SavedArguments(server, tool);
    return typed.value === undefined ? "" : stringify(typed.value);
  }

  async function lastSent(): Promise<string> {
    if (lastAttempt?.sentJSON) return lastAttempt.sentJSON;
    const { requests } = await cache.fetchQuery(queries.history({ server, method: "tools/call", name: tool }, 0));
    if (!requests[0]) return "";
    const past = await cache.fetchQuery(queries.past(requests[0].id));
    return past.argumentsJSON;
  }

  async function wouldLoseWork(value: Json): Promise<boolean> {
    const held = indented(await inForm());
    const expendable = ["", "{}", indented(stringify(value)), indented(typed?.offeredJSON ?? "")];
    if (expendable.includes(held)) return false;
    return held !== indented(await lastSent());
  }

  function replace(value: Json): void {
    keepArguments(value);
    keep(kept.toolArguments({ server, tool }), { value, offeredJSON: stringify(value) });
    // The problems on show are those of the old arguments.
    keep(kept.attempt({ server, tool }), (current) => ({ sentJSON: current?.sentJSON }));
  }

  async function offer(value: Json): Promise<void> {
    if (await wouldLoseWork(value)) {
      notify(t("tools.unsentKept", { tool }), { label: t("tools.replaceUnsent"), perform: () => replace(value) });
    } else {
      replace(value);
    }
  }

  return (value) => attempt(offer(value));
}
