import { difference } from "../editor/text";

/** A text as a text area holds it, which knows no carriage return. */
export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Turns a position in `withLineFeeds(text)` into the same position in `text`. */
function positionIn(text: string, shown: number): number {
  let position = 0;
  for (let passed = 0; passed < shown; passed++) {
    position += text.startsWith("\r\n", position) ? 2 : 1;
  }
  return position;
}

/**
 * Applies to `text` the edit that a text area has made to it. The line ends outside the edit stay as they were,
 * and new ones are CRLF if the text has that.
 */
export function withEdit(text: string, edited: string): string {
  if (!text.includes("\r")) return edited;
  const { from, to, insert } = difference(withLineFeeds(text), edited);
  const inserted = text.includes("\r\n") ? insert.replaceAll("\n", "\r\n") : insert;
  return text.slice(0, positionIn(text, from)) + inserted + text.slice(positionIn(text, to));
}
