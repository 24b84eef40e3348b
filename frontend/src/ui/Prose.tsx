import { lazy, memo, type ReactNode, Suspense } from "react";

const Markdown = lazy(() => import("./Markdown"));

/** Longer text would take too long to parse. */
const markdownLimit = 20_000;

export function mayBeMarkdown(text: string): boolean {
  return text.length < markdownLimit && /[`*#[]|^\s*- |^\|/m.test(text);
}

/** A server's own words, rendered inertly. The Markdown parser is loaded only for text that may need it. */
export const Prose = memo(function Prose({ text }: { text: string }): ReactNode {
  const plain = <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <div className="markdown">
      <Suspense fallback={plain}>{mayBeMarkdown(text) ? <Markdown text={text} /> : plain}</Suspense>
    </div>
  );
});
