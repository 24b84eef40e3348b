import { useEffect, useEffectEvent } from "react";
import { onChange } from "../../api/backend";

/**
 * Reads a subscribed resource now, as it may have changed while out of sight, and after each change.
 * Changes that come during a read lead to one more.
 */
export function useFollowing(server: string, uri: string | undefined, read: (uri: string) => Promise<unknown>): void {
  const readLatest = useEffectEvent(read);
  useEffect(() => {
    if (uri === undefined) return;
    let reading = false;
    let stale = false;
    const changed = async () => {
      stale = true;
      if (reading) return;
      reading = true;
      while (stale) {
        stale = false;
        await readLatest(uri);
      }
      reading = false;
    };
    void changed();
    const stop = onChange((topic) => topic === `resource:${server}\n${uri}` && changed());
    return () => {
      stale = false;
      stop();
    };
  }, [server, uri]);
}
