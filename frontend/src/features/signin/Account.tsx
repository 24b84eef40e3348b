import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { servers } from "../../api/backend";
import { Button } from "../../ui/Button";
import { useNow } from "../../ui/useNow";
import { useConnection } from "../server/useConnection";
import { describeAccount, describeExpiry } from "./words";

/** All that is known of a server's sign-in, with the way to end it. */
export function Account({ server }: { server: servers.Server }): ReactNode {
  const { t } = useTranslation();
  const { signOut } = useConnection(server.name);
  const { signIn } = server;
  const now = useNow(!!signIn);
  if (!signIn) return null;
  const facts = [
    { name: t("signIn.issuer"), value: signIn.issuer || t("signIn.unnamed") },
    { name: t("signIn.scopes"), value: signIn.scopes?.join(" ") || t("signIn.unnamed") },
    { name: t("signIn.token"), value: describeExpiry(signIn, !!server.signedIn, now) },
  ];
  return (
    <section aria-label={t("signIn.account")} className="card px-4 py-2.5">
      <div className="flex items-center gap-2">
        <h2 className="min-w-0 flex-1 font-semibold wrap-anywhere">{describeAccount(signIn, !!server.signedIn)}</h2>
        <Button onClick={signOut}>{t("action.signOut")}</Button>
      </div>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-0.5 wrap-anywhere">
        {facts.map(({ name, value }) => (
          <div key={name} className="col-span-2 grid grid-cols-subgrid">
            <dt className="whitespace-nowrap text-dim">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
