import { asText } from "./json";
import type { Shape } from "./shape";

/** The present moment in the user's time zone, as RFC 3339 writes it. */
function timestamp(now: Date): string {
  const offset = -now.getTimezoneOffset();
  const local = new Date(now.getTime() + offset * 60_000).toISOString().slice(0, 19);
  const zone = new Date(Math.abs(offset) * 60_000).toISOString().slice(11, 16);
  return local + (offset === 0 ? "Z" : (offset < 0 ? "-" : "+") + zone);
}

const moments = new Map([
  ["date-time", (now: Date) => timestamp(now)],
  ["date", (now: Date) => timestamp(now).slice(0, 10)],
  ["time", (now: Date) => timestamp(now).slice(11)],
]);

const patterns = new Map([
  ["date-time", "YYYY-MM-DDThh:mm:ssZ"],
  ["date", "YYYY-MM-DD"],
  ["time", "hh:mm:ssZ"],
  ["duration", "P1DT2H30M"],
  ["email", "name@example.com"],
  ["uri", "https://example.com/path"],
  ["uuid", "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"],
  ["ipv4", "192.0.2.1"],
]);

function formatOf(shape: Shape): string {
  return shape.kind === "string" ? asText(shape.keywords.get("format")) : "";
}

/** How a text of this shape's format is written, if that is known. */
export function formatPattern(shape: Shape): string | undefined {
  return patterns.get(formatOf(shape));
}

/** Writes a moment in this shape's format, if that is one for dates or times. */
export function momentWriter(shape: Shape): ((now: Date) => string) | undefined {
  return moments.get(formatOf(shape));
}
