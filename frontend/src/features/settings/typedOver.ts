import type { config, servers } from "../../api/backend";

/** An input that stood in a field before the user typed over it. */
export interface TypedOver {
  id: string;
  /** Whether a secret in that field becomes its new value. It keeps its value if anything else may need that. */
  isReplaced: boolean;
}

interface Field {
  /** Is as in the path of a problem, such as /env/0. */
  path: string;
  /** Stays the same when other rows come and go. */
  place: string;
  text: string;
}

/**
 * Finds the fields of a draft whose input was typed over, by their paths.
 * This follows `Editor.typedOver` in the backend, which decides on saving.
 */
export function findTypedOver(
  saved: config.Draft,
  draft: config.Draft,
  inputs: servers.Input[],
): Map<string, TypedOver> {
  const found = new Map<string, TypedOver>();
  const savedTexts = new Map(fieldsOf(saved).map(({ place, text }) => [place, text]));
  for (const { path, place, text } of fieldsOf(draft)) {
    const [id, ...others] = inputIDs(savedTexts.get(place) ?? "");
    const input = inputs.find((one) => one.id === id);
    if (!input || others.length > 0 || inputIDs(text).length > 0) continue;
    const uses = input.usedBy.flatMap(({ frames = [] }) => frames).length;
    const isStillThere = inputIDs(JSON.stringify(draft)).includes(input.id);
    found.set(path, { id: input.id, isReplaced: uses === 1 && !input.linked && !isStillThere });
  }
  return found;
}

function inputIDs(text: string): string[] {
  return text.match(/(?<=(?<!\$)\$\{input:)[^}]+(?=\})/g) ?? [];
}

function fieldsOf(draft: config.Draft): Field[] {
  if (draft.transport !== "stdio") {
    const headers = draft.headers.map(({ key, text }, index) => fieldOf("headers", index, key, text));
    return [{ path: "/url", place: "/url", text: draft.url.text }, ...headers];
  }
  const args = draft.args.map(({ text }, index) => fieldOf("args", index, flagBefore(draft.args, index), text));
  const env = draft.env.map(({ key, text }, index) => fieldOf("env", index, key, text));
  return [...args, ...env];
}

function fieldOf(list: string, index: number, name: string, text: string): Field {
  const path = `/${list}/${index}`;
  const key = name.trim().toLowerCase();
  return { path, place: key ? `/${list}/${key}` : path, text };
}

/** The name of the flag whose value an argument is, or "". */
function flagBefore(args: config.Value[], index: number): string {
  const before = args[index - 1]?.text ?? "";
  const isValue = before.startsWith("-") && !before.includes("=") && !args[index]?.text.startsWith("-");
  return isValue ? before.replace(/^-+/, "") : "";
}
