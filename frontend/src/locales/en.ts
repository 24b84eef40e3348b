import { servers } from "./en/servers";
import { shell } from "./en/shell";
import { tools } from "./en/tools";

export const en = { ...shell, ...servers, ...tools } as const;
