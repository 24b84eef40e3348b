import { t } from "i18next";

/** The name that a client gave itself, perhaps empty, if the request came through the launcher. */
export function launcherClient(origin: string): string | undefined {
  return origin.match(/^launcher ?(.*)/s)?.[1];
}

export function originLabel(origin: string): string {
  const client = launcherClient(origin);
  return client ? t("history.fromClient", { client }) : t(`history.origin.${origin as "cli"}`, origin);
}
