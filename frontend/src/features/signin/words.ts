import { t } from "i18next";
import type { oauth, servers } from "../../api/backend";
import { formatMoment, joinFacts } from "../../locales/format";

/** A sign-in in a few words, for a server's header. It is empty unless the sign-in is in use. */
export function describeBriefly({ signIn, signedIn }: servers.Server, now: number): string {
  if (!signIn || !signedIn) return "";
  const { who, scopes = [] } = signIn;
  return joinFacts(
    who ? t("signIn.brief.as", { who }) : t("signIn.brief.done"),
    scopes.length && t("signIn.brief.scopes", { count: scopes.length }),
    describeEnd(signIn, now),
  );
}

function describeEnd({ expiresAt, renews }: oauth.Status, now: number): string {
  if (renews) return t("signIn.brief.renews");
  if (!expiresAt) return "";
  if (expiresAt <= now) return t("signIn.brief.expired");
  return t("signIn.brief.until", { time: formatMoment(expiresAt) });
}

/** Whose sign-in it is. One that is stored but not in use is never called "signed in". */
export function describeAccount({ who }: oauth.Status, isInUse: boolean): string {
  if (isInUse) return who ? t("signIn.inUseAs", { who }) : t("signIn.inUse");
  return who ? t("signIn.unusableAs", { who }) : t("signIn.unusable");
}

/** When the token ends, and what happens then. Renewal is promised only for a sign-in that is in use. */
export function describeExpiry({ expiresAt, renews }: oauth.Status, isInUse: boolean, now: number): string {
  const renewal = isInUse && renews && t("signIn.renews");
  if (!expiresAt) return joinFacts(t("signIn.noExpiry"), renewal);
  const time = formatMoment(expiresAt);
  const expiry = expiresAt <= now ? t("signIn.expired", { time }) : t("signIn.expires", { time });
  return joinFacts(expiry, renewal, !renews && t("signIn.doesNotRenew"));
}
