import type { secret } from "../../api/backend";

const authScheme = /^(bearer|basic|token|bot|api-?key) +/i;

/**
 * The start of a value, such as "Bearer ", that storing drops because each field with the input has it already.
 * It is empty if the value is stored whole. This follows `secret.WithoutFrame` in the backend.
 */
export function droppedScheme(value: string, frames: secret.Frame[]): string {
  const scheme = value.match(authScheme)?.[0] ?? "";
  const ending = `${scheme.trim().toLowerCase()} `;
  const allHaveIt = frames.length > 0 && frames.every(({ before }) => before.toLowerCase().endsWith(ending));
  return allHaveIt ? scheme : "";
}

/** The end of a value at which it has white space, if there is one. */
export function straySpace(value: string): "start" | "end" | "both" | undefined {
  const atStart = value !== value.trimStart();
  const atEnd = value !== value.trimEnd();
  if (atStart && atEnd) return "both";
  if (atStart) return "start";
  return atEnd ? "end" : undefined;
}
