import { lazy, memo, type ReactNode, Suspense } from "react";

const Markdown = lazy(() => import("./Markdown"));

/** Longer text would take too long to parse. */
const markdownLimit = 20_000;

/** A server's own words, rendered inertly. The Markdown parser is loaded only for text that may need it. */
export const Prose = memo(function Prose({ text }: { text: string }): ReactNode {
  const plain = <p className="whitespace-pre-wrap">{text}</p>;
  const marked = text.length < markdownLimit && /[`*#[]|^\s*- /m.test(text);
  return (
    <div className="markdown">
      <Suspense fallback={plain}>{marked ? <Markdown text={text} /> : plain}</Suspense>
    </div>
  );
});
