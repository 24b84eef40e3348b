import { createContext, type Dispatch, type SetStateAction, use, useSyncExternalStore } from "react";

/** The path of the open file. What is kept for one file waits there while another is open. */
export const MemoryScope = createContext("");

const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes the new value, or a function of the latest one. Undefined forgets it. */
export type Keep<T> = Dispatch<SetStateAction<T | undefined>>;

/**
 * State that outlives its component and is shared by all who give the same key. It can be set after unmounting.
 * It lives in memory only, because drafts and arguments may hold secrets.
 */
export function useKept<T>(...key: string[]): [T | undefined, Keep<T>] {
  const id = JSON.stringify([use(MemoryScope), ...key]);
  const value = useSyncExternalStore(subscribe, () => values.get(id) as T | undefined);
  function keep(action: SetStateAction<T | undefined>): void {
    const next = action instanceof Function ? action(values.get(id) as T | undefined) : action;
    if (next === undefined) values.delete(id);
    else values.set(id, next);
    for (const listener of listeners) listener();
  }
  return [value, keep];
}
