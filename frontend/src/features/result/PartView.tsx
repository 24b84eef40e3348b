import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { backend } from "../../api/backend";
import { queries } from "../../api/queries";
import { formatBytes, joinFacts } from "../../locales/format";
import { CopyButton } from "../../ui/CopyButton";
import { ExternalLink } from "../../ui/ExternalLink";
import { Rejection } from "../../ui/FaultView";
import { JsonBlock } from "../../ui/JsonText";
import { Section } from "../../ui/Layout";
import { Lines, type PartProps } from "./Lines";

/** SVG is left out: it is a document, not only a picture. */
const imageType = /^image\/(png|jpeg|gif|webp|avif|bmp)$/i;
const audioType = /^audio\/[\w.+-]+$/i;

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
