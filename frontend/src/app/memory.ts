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

/** Sets what `useKept` returns for a key that is known only when the user acts. */
export function useKeeper(): <T>(key: string[], action: SetStateAction<T | undefined>) => void {
  const scope = use(MemoryScope);
  return <T>(key: string[], action: SetStateAction<T | undefined>) => {
    const id = JSON.stringify([scope, ...key]);
    const next = action instanceof Function ? action(values.get(id) as T | undefined) : action;
    if (next === undefined) values.delete(id);
    else values.set(id, next);
    for (const listener of listeners) listener();
  };
}

/**
 * State that outlives its component and is shared by all who give the same key. It can be set after unmounting.
 * It lives in memory only, because drafts and arguments may hold secrets.
 */
export function useKept<T>(...key: string[]): [T | undefined, Keep<T>] {
  const id = JSON.stringify([use(MemoryScope), ...key]);
  const value = useSyncExternalStore(subscribe, () => values.get(id) as T | undefined);
  const keep = useKeeper();
  return [value, (action) => keep(key, action)];
}

/** An unsaved edit: of a file's text, or in the form of a server, whose name is empty if it is new. */
export interface Unsaved {
  file: string;
  server?: string;
}

/** The unsaved edits of every file that has been open. */
export function useUnsaved(): Unsaved[] {
  const ids = useSyncExternalStore(subscribe, () =>
    [...values.keys()].filter((id) => ["edit", "text"].includes(JSON.parse(id)[1])).join(),
  );
  return JSON.parse(`[${ids}]`).map(([file, , server]: string[]) => ({ file, server }));
}
