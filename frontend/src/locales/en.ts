import { checks } from "./en/checks";
import { clients } from "./en/clients";
import { editor } from "./en/editor";
import { native } from "./en/native";
import { offers } from "./en/offers";
import { playground } from "./en/playground";
import { records } from "./en/records";
import { servers } from "./en/servers";
import { shell } from "./en/shell";
import { tools } from "./en/tools";

export const en = {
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
} as const;
