import { type RefCallback, useCallback, useState } from "react";

/** Whether the element that gets the ref is on the screen. */
export function useInSight(): [RefCallback<Element>, boolean] {
  const [inSight, setInSight] = useState(false);
  const ref = useCallback((element: Element) => {
    const observer = new IntersectionObserver((entries) => setInSight(entries.at(-1)?.isIntersecting ?? false));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, inSight];
}
