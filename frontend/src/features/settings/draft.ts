import type { config, servers } from "../../api/backend";

export const blankValue: config.Value = { key: "", text: "", secret: false, credential: false };

export const newServer: servers.Edit = {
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
    limits: { callsPerMinute: "", callsAtOnce: "", memory: "" },
  },
};

/** The draft without the rows that were added and left blank. An empty argument is a real one, and stays. */
export function withoutBlankRows(draft: config.Draft): config.Draft {
  const filled = (value: config.Value) => value.key !== "" || value.text !== "";
  const rules = draft.rules
    ?.map((rule) => ({
      ...rule,
      paths: rule.paths?.map((path) => ({ ...path, folders: path.folders.filter(hasText) })).filter(hasText),
      dates: rule.dates?.filter(hasText),
    }))
    .filter(hasText);
  return { ...draft, env: draft.env.filter(filled), headers: draft.headers.filter(filled), rules };
}

function hasText(value: unknown): boolean {
  return typeof value === "string" ? value !== "" : Object.values(value ?? {}).some(hasText);
}

export function hasPlaceholder(value: config.Value): boolean {
  return /(^|[^$])\$\{/.test(value.text);
}

/** The words of a command line. Quotes group; a backslash is text, as in a Windows path. */
export function pastedWords(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
