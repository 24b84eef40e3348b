import { useQueries, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend, type desk } from "../../api/backend";
import { pageSize, pagesOf, queries } from "../../api/queries";
import { formatBytes, joinFacts } from "../../locales/format";
import { CopyButton } from "../../ui/CopyButton";
import { ExternalLink } from "../../ui/ExternalLink";
import { Rejection } from "../../ui/FaultView";
import { JsonBlock, JsonText } from "../../ui/JsonText";
import { Section } from "../../ui/Layout";
import { useRows } from "../../ui/useRows";

interface PartProps {
  run: string;
  index: number;
  part: desk.Part;
}

/** SVG is left out: it is a document, not only a picture. */
const imageType = /^image\/(png|jpeg|gif|webp|avif|bmp)$/i;
const audioType = /^audio\/[\w.+-]+$/i;
const lineHeight = 18;

export function PartView(props: PartProps): ReactNode {
  const { t } = useTranslation();
  const { run, index, part } = props;
  const title = joinFacts(
    t(`result.kind.${part.kind as "text"}`),
    part.mimeType,
    (part.media || !!part.lines) && formatBytes(part.bytes),
    part.lines && t("result.lines", { count: part.lines }),
  );
  const copy = (part.text || part.lines) && (
    <CopyButton label={t("result.copy", { title })} copy={() => backend.CopyRunPart(run, index)} />
  );
  return (
    <Section title={title} action={copy || null}>
      {part.name && <p className="font-medium wrap-anywhere">{part.name}</p>}
      {part.uri && (
        <p className="mono mb-1 wrap-anywhere text-dim">
          <ExternalLink href={part.uri}>{part.uri}</ExternalLink>
        </p>
      )}
      <Body {...props} />
    </Section>
  );
}

function Body(props: PartProps): ReactNode {
  const { t } = useTranslation();
  const { part } = props;
  if (part.media) return <Media {...props} />;
  if (part.lines) return <Lines {...props} />;
  if (part.json) return <JsonBlock text={part.text} />;
  if (part.text) return <p className="wrap-anywhere whitespace-pre-wrap">{part.text}</p>;
  return part.kind === "resource_link" ? null : <p className="text-dim">{t("result.emptyPart")}</p>;
}

function Media({ run, index, part: { mimeType = "" } }: PartProps): ReactNode {
  const { t } = useTranslation();
  const [broken, setBroken] = useState(false);
  const isImage = imageType.test(mimeType);
  const playable = isImage || audioType.test(mimeType);
  const { data, error } = useQuery({ ...queries.media(run, index), enabled: playable });
  if (!playable || broken) return <p className="text-dim">{t(broken ? "result.brokenMedia" : "result.binary")}</p>;
  if (data === undefined) return <Rejection error={error} />;
  const source = { src: `data:${mimeType};base64,${data}`, onError: () => setBroken(true) };
  if (isImage) return <img {...source} alt={t("result.image")} className="max-w-full rounded-md border" />;
  return <audio {...source} controls preload="none" aria-label={t("result.kind.audio")} className="w-full" />;
}

/** A large part stays in the backend; only the lines in sight are fetched. */
function Lines({ run, index, part }: PartProps): ReactNode {
  const rows = useRows(part.lines ?? 0, lineHeight);
  const pages = pagesOf(rows.visible);
  const fetched = useQueries({ queries: pages.map((page) => queries.lines(run, index, page)) });
  const error = fetched.find((page) => page.error)?.error;
  if (error) return <Rejection error={error} />;
  return (
    <div
      ref={rows.scroller}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: WebKit scrolls by keyboard only what has the focus
      tabIndex={0}
      className="card mono h-[calc(100vh-230px)] overflow-auto px-3 py-2.5 [overflow-anchor:none]"
    >
      <div style={rows.padding}>
        {rows.visible.map((row) => {
          const line = fetched[pages.indexOf(Math.floor(row / pageSize))]?.data?.[row % pageSize] ?? "";
          return (
            <pre key={row} style={{ height: lineHeight }}>
              {part.json ? <JsonText text={line} /> : line}
            </pre>
          );
        })}
      </div>
    </div>
  );
}
