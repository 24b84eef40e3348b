import type { ReactNode } from "react";

/** A server's own words, with every character and space that it sent. */
export function Prose({ text }: { text: string }): ReactNode {
  return <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>;
}
