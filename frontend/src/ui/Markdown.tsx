import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import { ExternalLink } from "./ExternalLink";

const components: Components = { a: ExternalLink, img: ({ alt }) => alt };

/** HTML is shown as its source, so that nothing a model would read is hidden, and an image as its description. */
export default function Markdown({ text }: { text: string }): ReactNode {
  return <ReactMarkdown components={components}>{text}</ReactMarkdown>;
}
