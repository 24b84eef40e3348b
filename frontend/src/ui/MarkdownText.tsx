import { lazy, memo, type ReactNode, Suspense } from "react";
import { Prose } from "./Prose";

const Markdown = lazy(() => import("./Markdown"));

/** Longer text would take too long to parse. */
const markdownLimit = 20_000;

export function mayBeMarkdown(text: string): boolean {
  return text.length < markdownLimit && /[`*#[]|^\s*- |^\|/m.test(text);
}

/** Text that is known to be Markdown, rendered inertly. The parser is loaded only for text that may need it. */
export const MarkdownText = memo(function MarkdownText({ text }: { text: string }): ReactNode {
  const plain = <Prose text={text} />;
  return (
    <div className="markdown">
      <Suspense fallback={plain}>{mayBeMarkdown(text) ? <Markdown text={text} /> : plain}</Suspense>
    </div>
  );
});
