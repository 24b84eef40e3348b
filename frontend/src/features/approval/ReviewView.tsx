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
          value: changed && setting.changed ? <ChangedSetting {...setting} /> : setting.after,
        }))}
      />
      {review.inputs.length > 0 && <p>{t("approval.inputs", { count: review.inputs.length, ids: review.inputs })}</p>}
      {review.plainHttp && <Notice tone="warn">{t("approval.plainHTTP", { origin: review.plainHttp })}</Notice>}
    </div>
  );
}

/** A key is masked alike before and after, so its change has to be told in words. */
function ChangedSetting({ before, after, unsure }: servers.Review["settings"][number]): ReactNode {
  const { t } = useTranslation();
  if (before !== after) return <Change before={before} after={after} />;
  return (
    <div className="bg-warn/10 px-1">
      {after}
      <p className="font-sans font-medium">{t(unsure ? "approval.hiddenUnsure" : "approval.hiddenChanged")}</p>
    </div>
  );
}
