import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { toFault } from "../../api/fault";
import { queries } from "../../api/queries";
import { useStart } from "../../app/task";
import { Button } from "../../ui/Button";
import { FaultView } from "../../ui/FaultView";
import { Notice } from "../../ui/Notice";

interface PinNoticesProps {
  /** Without it, they are about all servers. */
  server?: string;
  banner?: boolean;
  /** The next ones take the place of those that are dealt with. */
  limit?: number;
}

/** Tells of tools that differ from their pins, of pins without a server, and of a lock that cannot be read. */
export function PinNotices({ server, banner, limit = 10 }: PinNoticesProps): ReactNode {
  const { t } = useTranslation();
  const start = useStart();
  const { data = [], error } = useQuery(queries.pins());
  if (error) {
    return (
      <Notice tone="bad" banner={banner}>
        <p className="font-medium">{t("pins.unreadable")}</p>
        <FaultView fault={toFault(error)} />
      </Notice>
    );
  }
  return data
    .filter((pins) => (pins.changed > 0 || pins.orphaned) && (server ?? pins.server) === pins.server)
    .slice(0, limit)
    .map(({ server, changed, orphaned }) => {
      const action = t(orphaned ? "pins.unpin" : "pins.review");
      const button = (
        <Button
          aria-label={t("common.actionOn", { action, name: server })}
          onClick={() => start({ kind: orphaned ? "unpin" : "drift", server })}
        >
          {action}
        </Button>
      );
      return (
        <Notice key={server} tone="warn" banner={banner} actions={button}>
          <span className="font-medium">
            {orphaned ? t("pins.orphaned", { server }) : t("pins.drifted", { server, count: changed })}
          </span>{" "}
          {!orphaned && <span className="text-dim">{t("pins.withheld")}</span>}
        </Notice>
      );
    });
}
