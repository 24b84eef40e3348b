import { useSyncExternalStore } from "react";

/** How long a write waits for a newer one to take its place. */
const delay = 300;

const waiting = new Map<string, () => Promise<unknown>>();
const listeners = new Set<() => void>();
let timer: ReturnType<typeof setTimeout> | undefined;
let flushed: Promise<unknown> = Promise.resolve();

/** Does a write soon, unless another with the same key comes first. `write` deals with its own failure. */
export function writeLater(key: string, write: () => Promise<unknown>): void {
  waiting.set(key, write);
  clearTimeout(timer);
  timer = setTimeout(flushWrites, delay);
  for (const listener of listeners) listener();
}

/** Resolves once all that was asked for so far is written, in order. */
export function flushWrites(): Promise<unknown> {
  flushed = flushed.then(async () => {
    for (const [key, write] of [...waiting]) {
      await write();
      if (waiting.get(key) === write) waiting.delete(key);
    }
    for (const listener of listeners) listener();
  });
  return flushed;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useWritesWaiting(): boolean {
  return useSyncExternalStore(subscribe, () => waiting.size > 0);
}
