import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { servers } from "../../api/backend";
import { Change } from "../../ui/Change";
import { Facts } from "../../ui/Layout";
import { Notice } from "../../ui/Notice";

export function hasChanges(review: servers.Review): boolean {
  return review.changed && review.settings.some((setting) => setting.changed);
}

/** What approving a server agrees to. */
export function ReviewView({ review }: { review: servers.Review }): ReactNode {
  const { t } = useTranslation();
  const changed = hasChanges(review);
  return (
    <div className="space-y-3">
      <Facts
        facts={review.settings.map((setting) => ({
          name: setting.name,
          value: changed && setting.changed ? <Change before={setting.before} after={setting.after} /> : setting.after,
        }))}
      />
      {review.inputs.length > 0 && <p>{t("approval.inputs", { count: review.inputs.length, ids: review.inputs })}</p>}
      {review.plainHttp && <Notice tone="warn">{t("approval.plainHTTP", { origin: review.plainHttp })}</Notice>}
    </div>
  );
}
