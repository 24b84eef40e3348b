import { type Keep, useKept } from "./memory";

/** A client's file: that in a project's folder, or with "" the user's own. */
export interface ClientFile {
  host: string;
  project: string;
}

/** A dialog that can be opened from anywhere. Without a `host`, it asks for one, or is about the open file. */
export type Task =
  | { kind: "import"; host?: string; file?: string }
  | ({ kind: "install"; server: string } & Partial<ClientFile>)
  | { kind: "sweep"; client?: ClientFile & { name: string } };

export function useTask(): [Task | undefined, Keep<Task>] {
  return useKept<Task>("task");
}

export function useStart(): (task: Task) => void {
  return useTask()[1];
}
