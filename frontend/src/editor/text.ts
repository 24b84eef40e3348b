import type { Text } from "@codemirror/state";

/** Lines and columns count from 1, in characters. */
export interface Place {
  line?: number;
  column?: number;
}

export function offsetOf(doc: Text, { line = 1, column = 1 }: Place): number {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  return from + [...text].slice(0, column - 1).join("").length;
}

/** The one change that turns `before` into `after` and leaves their common ends, and a cursor there, alone. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

function usesCRLF(text: string): boolean {
  return text.includes("\r\n") && !/(^|[^\r])\n/.test(text);
}

/** A file's text as the editor holds it. Mixed line endings are left as they are. */
export function toEditor(fileText: string): string {
  return usesCRLF(fileText) ? fileText.replaceAll("\r\n", "\n") : fileText;
}

/** Undoes toEditor, for an edit of `fileText`. */
export function fromEditor(edited: string, fileText: string): string {
  return usesCRLF(fileText) ? edited.replaceAll("\n", "\r\n") : edited;
}
