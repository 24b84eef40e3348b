import { autocompletion, type Completion, type CompletionSource, snippet } from "@codemirror/autocomplete";
import { type Diagnostic, linter, lintGutter, lintKeymap } from "@codemirror/lint";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import { type CompletionItem, getLanguageService, type MarkupContent, TextDocument } from "vscode-json-languageservice";
import type { Fault } from "../api/fault";
import { sayFault } from "../locales/backend";
import { offsetOf } from "./text";

/** Larger text gets only the backend's checks, which run outside the page. */
const assistLimit = 1_000_000;

function plainText(content: string | Pick<MarkupContent, "value"> | undefined): string {
  return (typeof content === "object" ? content.value : (content ?? "")).replace(/\\(\W)/g, "$1");
}

/** Rewrites a language server's snippet in CodeMirror's syntax, where a field always has braces. */
function snippetTemplate(text: string): string {
  return text.replace(/\\([$}\\])|\$(\d+)/g, (_, escaped?: string, field?: string) => {
    if (field) return `\${${field}}`;
    return escaped === "}" ? "\\}" : (escaped ?? "");
  });
}

/** Completion, hover and errors from a JSON Schema, with the findings of `check`. No schema is ever fetched. */
export function schemaAssist(schemaJSON: string, check: (text: string) => Promise<Fault[]>): Extension {
  const service = getLanguageService({});
  service.configure({
    allowComments: true,
    schemas: [{ uri: "mcpdesk:schema", fileMatch: ["*"], schema: JSON.parse(schemaJSON) }],
  });

  function read(state: EditorState) {
    const source = state.doc.length > assistLimit ? "" : state.doc.toString();
    // A file's own $schema would take the place of ours; both replacements keep every offset.
    const prepared = source.replace(/^\uFEFF/, " ").replace('"$schema"', '"_schema"');
    const text = TextDocument.create("file:///servers.json", "jsonc", 0, prepared);
    return { text, json: service.parseJSONDocument(text) };
  }

  const complete: CompletionSource = async (context) => {
    const word = context.matchBefore(/"[\w$-]*|[\w$-]+/);
    if (!word && !context.explicit) return null;
    const { text, json } = read(context.state);
    const list = await service.doComplete(text, text.positionAt(context.pos), json);
    const option = ({ label, documentation, textEdit }: CompletionItem): Completion[] => {
      if (!textEdit || !("range" in textEdit)) return [];
      const insert = snippet(snippetTemplate(textEdit.newText));
      const [from, to] = [text.offsetAt(textEdit.range.start), text.offsetAt(textEdit.range.end)];
      return [
        {
          label: label.replaceAll('"', ""),
          info: plainText(documentation) || undefined,
          apply: (view, completion) => insert(view, completion, from, to),
        },
      ];
    };
    const from = word ? word.from + Number(word.text.startsWith('"')) : context.pos;
    return { from, options: list?.items.flatMap(option) ?? [] };
  };

  const hover = hoverTooltip(async (view, pos) => {
    const { text, json } = read(view.state);
    const found = await service.doHover(text, text.positionAt(pos), json);
    const words = [found?.contents ?? []].flat().map(plainText).join("\n").trim();
    if (!words) return null;
    const dom = Object.assign(document.createElement("p"), { textContent: words, className: "px-2.5 py-1.5" });
    return { pos, above: true, create: () => ({ dom }) };
  });

  const lint = linter(
    async ({ state }) => {
      const faults = await check(state.doc.toString());
      const errors = faults.map((fault): Diagnostic => {
        const from = offsetOf(state.doc, fault);
        return { from, to: state.doc.lineAt(from).to, severity: "error", message: sayFault(fault).line };
      });
      if (faults.some((fault) => fault.code === "file_syntax")) return errors;
      const { text, json } = read(state);
      const found = await service.doValidation(text, json, { comments: "ignore", trailingCommas: "ignore" });
      const warnings = found.map(
        ({ range, message }): Diagnostic => ({
          from: text.offsetAt(range.start),
          to: text.offsetAt(range.end),
          severity: "warning",
          message: plainText(message),
        }),
      );
      return [...errors, ...warnings];
    },
    { delay: 300 },
  );

  return [autocompletion({ override: [complete], icons: false }), hover, lint, lintGutter(), keymap.of(lintKeymap)];
}
