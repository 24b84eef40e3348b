import { type RefCallback, useCallback } from "react";

/** Keeps the end of a growing element in sight within its parent, unless the user reads or edits something above. */
export function useFollow(): RefCallback<HTMLElement> {
  return useCallback((content: HTMLElement) => {
    const scroller = content.parentElement;
    if (!scroller) return;
    const listening = new AbortController();
    let following = true;
    let top = 0;
    scroller.addEventListener(
      "scroll",
      () => {
        const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 24;
        following = atEnd || (following && scroller.scrollTop >= top);
        top = scroller.scrollTop;
      },
      listening,
    );
    let unfolded = false;
    content.addEventListener(
      "click",
      ({ target }) => {
        unfolded = target instanceof Element && !!target.closest("summary, [aria-expanded]");
      },
      listening,
    );
    const observer = new ResizeObserver(() => {
      const editing = content.querySelector("form:focus-within");
      if (following && !unfolded && !editing) scroller.scrollTop = scroller.scrollHeight;
      unfolded = false;
    });
    observer.observe(content);
    observer.observe(scroller);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, []);
}
