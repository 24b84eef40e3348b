import type { fault, phrase } from "../../wailsjs/go/models";

export type Fault = fault.Error;
export type Phrase = phrase.Phrase;
export type Problem = fault.Problem;

/** Reads the fault that a rejected call carries. Anything else becomes an internal fault. */
export function toFault(error: unknown): Fault {
  const message = error instanceof Error ? error.message : String(error);
  try {
    const parsed: Fault = JSON.parse(message);
    if (typeof parsed.code === "string") return parsed;
  } catch {
    // The message is plain text.
  }
  return { code: "internal", message, hint: "" };
}
