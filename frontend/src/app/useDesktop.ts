import { useEffect, useEffectEvent } from "react";
import { backend, onDrop } from "../api/backend";
import { useOpenFile } from "../features/file/useOpenFile";
import { useMenu } from "../ui/shortcuts";
import { places, useGo } from "./route";
import { useTask } from "./task";

/** Answers the menu bar and files that are dropped on the window, and has its size remembered. */
export function useDesktop(): void {
  const go = useGo();
  const open = useOpenFile();
  const [task, start] = useTask();
  useMenu((command) => {
    const screen = places.find((place) => place === command);
    if (screen) go({ screen });
    else if (command === "open") open(backend.ChooseFile());
    else if (command === "import" || command === "about") start({ kind: command });
  });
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
