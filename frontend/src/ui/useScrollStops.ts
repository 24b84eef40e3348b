import { useEffect } from "react";

const scrollers = ":is(.overflow-auto, .overflow-y-auto, pre, table):not([tabindex])";
const controls = ":is(button, input, select, textarea, summary, [tabindex]):not([disabled], [tabindex='-1'])";

function addStops(event: KeyboardEvent): void {
  if (event.key !== "Tab") return;
  for (const region of document.querySelectorAll<HTMLElement>(scrollers)) {
    const overflows = region.scrollHeight > region.clientHeight || region.scrollWidth > region.clientWidth;
    if (overflows && !region.querySelector(controls)) region.tabIndex = 0;
  }
}

/** Lets Tab reach each region that scrolls and has no control, which WebKit does not do by itself. */
export function useScrollStops(): void {
  useEffect(() => {
    window.addEventListener("keydown", addStops, true);
    return () => window.removeEventListener("keydown", addStops, true);
  }, []);
}
