import i18next, { t } from "i18next";

function rounded(value: number): number {
  return value < 10 ? Math.round(value * 10) / 10 : Math.round(value);
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return t("unit.ms", { value: Math.max(rounded(ms), 0.1) });
  const seconds = ms / 1000;
  if (seconds < 60) return t("unit.s", { value: rounded(seconds) });
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return t("unit.min", { value: minutes });
  return t("unit.h", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** The time since a moment, in whole seconds at the finest. */
export function formatAge(since: number, now: number): string {
  return formatDuration(Math.max(1, Math.floor((now - since) / 1000)) * 1000);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e3) return t("unit.B", { value: bytes });
  if (bytes < 1e6) return t("unit.kB", { value: rounded(bytes / 1e3) });
  if (bytes < 1e9) return t("unit.MB", { value: rounded(bytes / 1e6) });
  return t("unit.GB", { value: rounded(bytes / 1e9) });
}

/** Joins the facts that are known into one line. */
export function joinFacts(...facts: (string | false | 0 | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}

/** Capitalises one of the backend's lowercase messages, unless it starts with something like a path or a name. */
export function sentence(message: string): string {
  return message.replace(/^(?!mcpdesk|npx|uvx)[a-z](?=[a-z]*,? (?!\p{sc=Han}))/u, (letter) => letter.toUpperCase());
}

const clock = { hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23" } as const;
const clocks = {
  exact: { ...clock, fractionalSecondDigits: 3 },
  today: clock,
  dated: { ...clock, month: "short", day: "numeric" },
} as const;
const made: Record<string, Intl.DateTimeFormat> = {};

function formatTime(kind: keyof typeof clocks, at: Date | number): string {
  const key = `${i18next.language} ${kind}`;
  made[key] ??= new Intl.DateTimeFormat(i18next.language, clocks[kind]);
  return made[key].format(at);
}

/** The time of day, to the millisecond. */
export function formatClock(at: number): string {
  return formatTime("exact", at);
}

/** A moment, with its date unless that is today. */
export function formatMoment(at: string | number): string {
  const date = new Date(at);
  return formatTime(date.toDateString() === new Date().toDateString() ? "today" : "dated", date);
}

/** The last part of a folder's path, on any system. */
export function folderName(path: string): string {
  return path.split(/[\\/]/).at(-1) || path;
}
