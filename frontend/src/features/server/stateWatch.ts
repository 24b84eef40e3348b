import type { servers } from "../../api/backend";

/** Finds what is new in each list of servers. */
export class StateWatch {
  /** Each server's last state, other than "connecting". */
  private settled = new Map<string, string>();
  /** The servers whose going down was told since the user last looked. */
  private told = new Set<string>();

  /** `down` names each server at most once while the user is away, however often it fails. */
  see(servers: servers.Server[], attended: boolean): { changed: servers.Server[]; down: servers.Server[] } {
    const before = this.settled;
    const kept = ({ name, state }: servers.Server) => (state === "connecting" ? (before.get(name) ?? "idle") : state);
    this.settled = new Map(servers.map((server) => [server.name, kept(server)]));
    const changed = servers.filter((server) => before.has(server.name) && before.get(server.name) !== kept(server));
    if (attended) this.told.clear();
    const down = changed.filter(
      ({ name, state }) =>
        !attended &&
        !this.told.has(name) &&
        ["online", "degraded"].includes(before.get(name) ?? "") &&
        ["offline", "blocked"].includes(state),
    );
    for (const { name } of down) this.told.add(name);
    return { changed, down };
  }
}
