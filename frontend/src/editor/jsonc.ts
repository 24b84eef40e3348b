import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const language = StreamLanguage.define<{ inComment: boolean; depth: number }>({
  startState: () => ({ inComment: false, depth: 0 }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return stream.match(/^\s*:/, false) ? "propertyName" : "string";
    if (stream.match(/^-?\d[\d.eE+-]*/)) return "number";
    if (stream.match(/^(?:true|false|null)\b/)) return "atom";
    const char = stream.next();
    if (char === "{" || char === "[") state.depth++;
    if (char === "}" || char === "]") state.depth--;
    return null;
  },
  indent: (state, after, context) => Math.max(0, state.depth - (/^[}\]]/.test(after) ? 1 : 0)) * context.unit,
  languageData: {
    commentTokens: { line: "//" },
    closeBrackets: { brackets: ["[", "{", '"'] },
    indentOnInput: /^\s*[}\]]$/,
  },
});

const colours = HighlightStyle.define([
  { tag: tags.string, color: "var(--color-str)" },
  { tag: tags.number, color: "var(--color-num)" },
  { tag: tags.atom, color: "var(--color-acc)" },
  { tag: tags.comment, color: "var(--color-dim)" },
]);

const surface = { background: "var(--color-bg)", color: "var(--color-fg)", border: "1px solid var(--color-edge)" };

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "20px" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--color-fg)" },
  ".cm-gutters": { background: "var(--color-bg)", color: "var(--color-dim)", border: "none", paddingLeft: "6px" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--color-acc) 8%, transparent)" },
  ".cm-tooltip": { ...surface, borderRadius: "6px", maxWidth: "480px", fontFamily: "var(--font-sans)" },
  ".cm-tooltip-autocomplete > ul > li": { padding: "2px 8px", fontFamily: "var(--font-mono)" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--color-sel)", color: "var(--color-fg)" },
  ".cm-panels": { background: "var(--color-side)", color: "var(--color-fg)", borderColor: "var(--color-line)" },
  ".cm-textfield, .cm-button": { ...surface, borderRadius: "4px", fontSize: "12px" },
});

/** JSON with comments, in the app's colours. */
export const jsonc: Extension = [language, syntaxHighlighting(colours), theme];
