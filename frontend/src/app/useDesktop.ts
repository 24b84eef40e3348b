import { useEffect, useEffectEvent } from "react";
import { backend, onDrop } from "../api/backend";
import { useOpenFile } from "../features/file/useOpenFile";
import { useTask } from "./task";

/** Takes the files that are dropped on the window, and has its size remembered. */
export function useDesktop(): void {
  const open = useOpenFile();
  const [task, start] = useTask();
  const dropped = useEffectEvent((file: string) => {
    if (/\.jsonc?$/i.test(file) && task?.kind !== "import") open(Promise.resolve(file));
    else start({ kind: "import", file });
  });
  useEffect(() => onDrop(dropped), []);
  useEffect(() => {
    let timer = 0;
    function resized(): void {
      clearTimeout(timer);
      timer = window.setTimeout(backend.KeepSize, 400);
    }
    window.addEventListener("resize", resized);
    return () => window.removeEventListener("resize", resized);
  }, []);
}
