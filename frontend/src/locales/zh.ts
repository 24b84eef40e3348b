import { faults } from "./zh/backend/faults";
import { hints } from "./zh/backend/hints";
import { phrases } from "./zh/backend/phrases";
import { checks } from "./zh/checks";
import { clients } from "./zh/clients";
import { editor } from "./zh/editor";
import { native } from "./zh/native";
import { offers } from "./zh/offers";
import { playground } from "./zh/playground";
import { records } from "./zh/records";
import { servers } from "./zh/servers";
import { shell } from "./zh/shell";
import system from "./zh/system.json";
import { tools } from "./zh/tools";

export const zh = {
  ...shell,
  ...servers,
  ...tools,
  ...offers,
  ...records,
  ...clients,
  ...checks,
  ...playground,
  ...editor,
  ...native,
  system,
} as const;

/** What the backend says. Its English is in the Go source. */
export const zhBackend = { faults, hints, phrases };
