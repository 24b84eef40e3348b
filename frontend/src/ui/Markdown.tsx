import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import { ExternalLink } from "./ExternalLink";

const components: Components = { a: ExternalLink, img: ({ alt }) => alt };

/** Tables alone of GitHub's extensions: the others would make links and controls of plain text. */
function tables(this: { data: () => object }): void {
  Object.assign(this.data(), { micromarkExtensions: [gfmTable()], fromMarkdownExtensions: [gfmTableFromMarkdown()] });
}

/** HTML is shown as its source, so that nothing a model would read is hidden, and an image as its description. */
export default function Markdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown components={components} remarkPlugins={[tables]}>
      {text}
    </ReactMarkdown>
  );
}
