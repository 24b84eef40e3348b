import { type UIEventHandler, useLayoutEffect, useRef, useState } from "react";
import type { Rows } from "../../ui/useRows";

interface Tail {
  following: boolean;
  setFollowing: (following: boolean) => void;
  /** Goes on the element that scrolls. */
  onScroll: UIEventHandler<HTMLDivElement>;
}

/** Keeps the end of a growing list in sight, until the user scrolls up. Scrolling back down to the end resumes it. */
export function useTail({ scroller, count, rowHeight }: Rows): Tail {
  const [following, setFollowing] = useState(true);
  const lastTop = useRef(0);
  useLayoutEffect(() => {
    if (!following || !scroller.current) return;
    scroller.current.scrollTop = (count + 1) * rowHeight;
    lastTop.current = scroller.current.scrollTop;
  }, [following, scroller, count, rowHeight]);
  return {
    following,
    setFollowing,
    onScroll: ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
      const atEnd = scrollHeight - scrollTop - clientHeight < 2;
      if (scrollTop < lastTop.current && !atEnd) setFollowing(false);
      if (scrollTop > lastTop.current && atEnd) setFollowing(true);
      lastTop.current = scrollTop;
    },
  };
}
