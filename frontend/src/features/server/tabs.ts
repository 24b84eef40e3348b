import type { servers } from "../../api/backend";
import type { ServerTab } from "../../app/route";

/** A server's tabs. Those for resources and prompts need its word that it has them. */
export function tabsOf(server: servers.Server): ServerTab[] {
  const offered = (["resources", "prompts"] as const).filter((tab) => server.offers?.includes(tab));
  return ["tools", ...offered, "lint", "health", "settings"];
}
