import { Fragment, memo, type ReactNode } from "react";

const token = /("(?:[^"\\\n]|\\.)*"(?:\s*:)?|-?\b\d[\d.eE+-]*|\b(?:true|false|null)\b)/;

/** Longer text would take too many elements to colour. */
const colourLimit = 40_000;

function colourOf(text: string): string | undefined {
  if (text.startsWith('"')) return text.endsWith(":") ? undefined : "text-str";
  return /^[tfn]/.test(text) ? "text-acc" : "text-num";
}

/** Colours JSON text, or one line of it, without changing a character. */
export const JsonText = memo(function JsonText({ text }: { text: string }): ReactNode {
  if (text.length > colourLimit) return text;
  return text.split(token).map((piece, index) => {
    const colour = index % 2 === 1 && colourOf(piece);
    if (!colour) return <Fragment key={index}>{piece}</Fragment>;
    return (
      <span key={index} className={colour}>
        {piece}
      </span>
    );
  });
});

export function JsonBlock({ text, className = "" }: { text: string; className?: string }): ReactNode {
  return (
    <pre className={`card mono px-3 py-2.5 wrap-anywhere whitespace-pre-wrap ${className}`}>
      <JsonText text={text} />
    </pre>
  );
}

/** JSON that is folded away under its title. */
export function AsSent({ title, text }: { title: string; text: string }): ReactNode {
  return (
    <details>
      <summary className="caption w-fit cursor-default py-1 hover:text-fg">{title}</summary>
      <JsonBlock text={text} />
    </details>
  );
}
