import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { openInBrowser } from "../api/backend";
import { Dialog } from "./Dialog";

/** The address in its normal form, in which a look-alike host shows as punycode; undefined unless it is http or https. */
export function webAddress(href: string): string | undefined {
  try {
    const url = new URL(href);
    return ["http:", "https:"].includes(url.protocol) ? url.href : undefined;
  } catch {
    return undefined;
  }
}

interface ExternalLinkProps {
  href?: string;
  /** The address is our own choice. */
  trusted?: boolean;
  children?: ReactNode;
}

/** A link, most often from a server. It shows its address before the system browser opens it; other schemes are plain text. */
export function ExternalLink({ href = "", trusted, children }: ExternalLinkProps): ReactNode {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const address = webAddress(href);
  if (!address) return children;
  return (
    <>
      <button type="button" title={address} className="text-left text-acc underline" onClick={() => setAsking(true)}>
        {children}
      </button>
      {asking && (
        <Dialog
          title={t("link.title")}
          description={t(trusted ? "link.trusted" : "link.description")}
          action={t("link.open")}
          onClose={() => setAsking(false)}
          onSubmit={() => {
            openInBrowser(address);
            setAsking(false);
          }}
        >
          <p className="card mono p-2.5">{address}</p>
        </Dialog>
      )}
    </>
  );
}
