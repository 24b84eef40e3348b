import { EventsOn } from "../../wailsjs/runtime/runtime";

export * as backend from "../../wailsjs/go/main/App";
export type {
  chat,
  checks,
  config,
  desk,
  doctor,
  history,
  lint,
  policy,
  session,
  traffic,
} from "../../wailsjs/go/models";
export { BrowserOpenURL as openInBrowser, ClipboardSetText as copyText } from "../../wailsjs/runtime/runtime";

/** Names a call or a test, so that it can be followed and cancelled. */
export function newID(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** Hears of the user's wish to close a window that has unsaved edits. It returns the way to stop listening. */
export function onClosing(listener: () => void): () => void {
  return EventsOn("closing", listener);
}

/** Hears of each topic that changes. It returns the way to stop listening. */
export function onChange(listener: (topic: string) => void): () => void {
  return EventsOn("change", (change: { topics: string[] }) => {
    for (const topic of change.topics) listener(topic);
  });
}
