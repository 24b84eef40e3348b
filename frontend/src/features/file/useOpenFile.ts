import { useQueryClient } from "@tanstack/react-query";
import { backend } from "../../api/backend";
import { flushWrites } from "../../app/laterWrites";
import { useAttempt } from "../../ui/Toasts";

/** Opens the file whose path is on its way. An empty path, as from a cancelled dialog, opens nothing. */
export function useOpenFile(): (path: Promise<string>) => void {
  const cache = useQueryClient();
  const attempt = useAttempt();
  async function open(path: string): Promise<void> {
    if (!path) return;
    await flushWrites();
    await backend.OpenFile(path);
    await cache.resetQueries();
  }
  return (path) => attempt(path.then(open));
}
