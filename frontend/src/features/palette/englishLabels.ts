import i18next from "i18next";
import { en } from "../../locales/en";

/** Pairs each text of a translation with the English text under the same key. */
function pairsOf(translated: unknown, english: unknown): [string, string][] {
  if (typeof translated === "string" && typeof english === "string") return [[translated, english]];
  const originals = new Map(Object.entries(english ?? {}));
  if (typeof translated !== "object" || translated === null) return [];
  return Object.entries(translated).flatMap(([key, text]) => pairsOf(text, originals.get(key)));
}

/** Maps the labels of the window's language to their English words. It is empty if that language is English. */
export function englishLabels(): Map<string, string> {
  const labels = new Map<string, string>();
  if (i18next.language === "en") return labels;
  const translation = i18next.getResourceBundle(i18next.language, "translation");
  const goTo: string = translation.palette.goTo;
  // Two English labels can have one translation.
  const note = (label: string, english: string) => labels.set(label, `${labels.get(label) ?? ""} ${english}`);
  for (const [label, english] of pairsOf(translation, en)) {
    note(label, english);
    note(goTo.replace("{{place}}", label), en.palette.goTo.replace("{{place}}", english));
  }
  return labels;
}
