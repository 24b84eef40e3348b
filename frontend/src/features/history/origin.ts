import { t } from "i18next";

/** The name that a client gave itself, perhaps empty, if the request came through the launcher. */
export function launcherClient(origin: string): string | undefined {
  return origin.match(/^launcher ?(.*)/s)?.[1];
}

export function originLabel(origin: string): string {
  const client = launcherClient(origin);
  return client ? t("history.fromClient", { client }) : t(`history.origin.${origin as "cli"}`, origin);
}

/** The origin in a word or two, if a model or another client made the request. */
export function originMark(origin: string): string | undefined {
  if (origin === "model") return t("history.mark.model");
  const client = launcherClient(origin);
  return client === undefined ? undefined : t("history.mark.launcher", { client }).trimEnd();
}
