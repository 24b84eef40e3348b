export * as backend from "../../wailsjs/go/main/App";
export type { config, desk, session } from "../../wailsjs/go/models";
export { BrowserOpenURL as openInBrowser, ClipboardSetText as copyText } from "../../wailsjs/runtime/runtime";

/** Names a call or a test, so that it can be followed and cancelled. */
export function newID(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}
