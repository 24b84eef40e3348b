import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { servers } from "../../api/backend";
import { Section } from "../../ui/Layout";
import { ReviewView } from "./ReviewView";

/** The servers that a change approves along the way. */
export function AlsoApproved({ reviews }: { reviews: servers.Review[] }): ReactNode {
  const { t } = useTranslation();
  return reviews.map((review) => (
    <Section key={review.name} title={t("approval.also", { server: review.name })}>
      <ReviewView review={review} />
    </Section>
  ));
}
