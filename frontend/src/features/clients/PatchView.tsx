import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { clients } from "../../api/backend";
import { sentence } from "../../locales/format";
import { Diff } from "../../ui/Diff";
import { Section } from "../../ui/Layout";
import { Notice, Warnings } from "../../ui/Notice";
import { ReviewView } from "../approval/ReviewView";

/** What a change does to a client's file, and what else the user agrees to with it. */
export function PatchView({ patch: { file, diff, notes, review } }: { patch: clients.Patch }): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Warnings warnings={notes.map(sentence)} />
      {review && (
        <Section title={t("install.approves", { server: review.name })}>
          <ReviewView review={review} />
        </Section>
      )}
      <section aria-label={t("install.changes")}>
        <p className="mb-1 font-mono text-2xs text-dim">{file}</p>
        {diff ? <Diff text={diff} /> : <Notice tone="ok">{t("install.unchanged")}</Notice>}
      </section>
    </>
  );
}
