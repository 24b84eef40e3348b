import type { config, desk } from "../../api/backend";

export const blankValue: config.Value = { key: "", text: "", secret: false, credential: false };

export const newServer: desk.Edit = {
  original: "",
  base: "",
  inMemory: false,
  draft: {
    name: "",
    transport: "stdio",
    command: "",
    args: [],
    env: [],
    cwd: "",
    envFile: "",
    url: blankValue,
    headers: [],
    timeout: "",
    disabled: false,
  },
};

/** The draft without the rows that were added and left blank. An empty argument is a real one, and stays. */
export function withoutBlankRows(draft: config.Draft): config.Draft {
  const filled = (value: config.Value) => value.key !== "" || value.text !== "";
  return { ...draft, env: draft.env.filter(filled), headers: draft.headers.filter(filled) };
}

export function hasPlaceholder(value: config.Value): boolean {
  return /(^|[^$])\$\{/.test(value.text);
}

/** The backend judges what stands in the file. What is being typed is judged by its name, so that it is hidden at once. */
export function looksLikeCredential(value: config.Value): boolean {
  const telling = /(token|secret|passw(or)?d|api[-_]?key|[-_]key|authorization|cookie)$/i;
  return !hasPlaceholder(value) && (value.credential || telling.test(value.key));
}

/** The words of a command line. Quotes group; a backslash is text, as in a Windows path. */
export function pastedWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
