import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";

/** A number as it was written. While it is being typed it may not be a number yet. */
export class Digits {
  constructor(readonly text: string) {}
}

/** JSON as it was typed, which may not parse yet. */
export class Source {
  constructor(readonly text: string) {}
}

/** JSON without loss: numbers are text, and objects are maps, which keep any key in its place. */
export type Json = null | boolean | string | Digits | Source | Json[] | JsonObject;
export type JsonObject = Map<string, Json>;

export interface SyntaxFault {
  cause: ReturnType<typeof printParseErrorCode> | "TooDeep";
  line: number;
  column: number;
}

export type Parsed = { value: Json; fault?: undefined } | { value?: undefined; fault: SyntaxFault };

const depthLimit = 256;

/** Reads strict JSON. Lines and columns count from 1. */
export function parse(text: string): Parsed {
  const top: Json[] = [];
  const open: (Json[] | JsonObject)[] = [top];
  let key = "";
  let fault: SyntaxFault | undefined;

  function add(value: Json): void {
    const parent = open.at(-1);
    if (parent instanceof Map) parent.set(key, value);
    else parent?.push(value);
  }
  function stop(cause: SyntaxFault["cause"], line: number, column: number): never {
    fault = { cause, line: line + 1, column: column + 1 };
    throw new SyntaxError(cause);
  }
  function begin(container: Json[] | JsonObject, line: number, column: number): void {
    if (open.length > depthLimit) stop("TooDeep", line, column);
    add(container);
    open.push(container);
  }

  try {
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, line, column) => begin(new Map(), line, column),
        onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty: (name) => {
          key = name;
        },
        onLiteralValue: (value, offset, length) =>
          add(typeof value === "number" ? new Digits(text.slice(offset, offset + length)) : value),
        onError: (code: ParseErrorCode, _offset, _length, line, column) =>
          stop(printParseErrorCode(code), line, column),
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (!fault) throw error;
  }
  return fault ? { fault } : { value: top[0] ?? null };
}

/** Writes a value on one line, or indented by `indent`. Digits and sources are written as they stand. */
export function stringify(value: Json, indent = "", margin = ""): string {
  if (value instanceof Digits || value instanceof Source) return value.text;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const inner = margin + indent;
  const members = Array.isArray(value)
    ? value.map((item) => stringify(item, indent, inner))
    : [...value].map(([key, item]) => `${JSON.stringify(key)}:${indent && " "}${stringify(item, indent, inner)}`);
  const body = indent && members.length ? `\n${inner}${members.join(`,\n${inner}`)}\n${margin}` : members.join(",");
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

/** Indents JSON text. Text that does not parse is returned as it is. */
export function indented(text: string): string {
  const parsed = parse(text);
  return parsed.fault ? text : stringify(parsed.value, "  ");
}

export function equal(a: Json | undefined, b: Json | undefined): boolean {
  return a === undefined || b === undefined ? a === b : stringify(a) === stringify(b);
}

/** Extends a JSON Pointer. */
export function childPath(path: string, key: string | number): string {
  return `${path}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function asObject(value: Json | undefined): JsonObject {
  return value instanceof Map ? value : new Map();
}

export function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}
