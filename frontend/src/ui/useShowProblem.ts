import { type RefObject, useEffect, useRef } from "react";

/** Brings the first marked field within the ref into sight, and focuses it, whenever a save is rejected. */
export function useShowProblem(rejection: unknown): RefObject<HTMLDivElement | null> {
  const fields = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const field = rejection ? fields.current?.querySelector<HTMLElement>("[aria-invalid=true]") : null;
    field?.scrollIntoView({ block: "center" });
    field?.focus();
  }, [rejection]);
  return fields;
}
