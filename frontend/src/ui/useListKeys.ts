import { type KeyboardEvent, type RefObject, useEffect, useRef, useState } from "react";
import type { Rows } from "./useRows";

export interface RowControl {
  "data-row": number;
  "data-secondary"?: true;
  tabIndex: number;
  onFocus: () => void;
  onKeyDown: (event: KeyboardEvent<HTMLElement>) => void;
}

export type RowKeys = (index: number, secondary?: boolean) => RowControl;

const pageStep = 10;

/**
 * Makes a list one Tab stop, within which the arrow keys, Home and End move. It returns the attributes of a row's
 * control; further controls of a row are `secondary`, and are reached with the left and right keys.
 * The stop is the `current` row if that is in sight. With `activate`, moving to a row also presses it.
 */
export function useListKeys(
  rows: Pick<Rows, "scroller" | "visible" | "count" | "reveal">,
  { current, activate }: { current?: number; activate?: boolean } = {},
): RowKeys {
  const [focused, setFocused] = useState<number>();
  const wanted = useRef<number>(undefined);
  const controls = (index?: number) => [
    ...(rows.scroller.current?.querySelectorAll<HTMLElement>(`[data-row="${index}"]`) ?? []),
  ];

  // The wanted row may be drawn only after scrolling and fetching.
  useEffect(() => {
    const control = controls(wanted.current).find(({ dataset }) => !dataset.secondary);
    if (!control) return;
    wanted.current = undefined;
    control.focus();
    if (activate) control.click();
  });

  function move(event: KeyboardEvent<HTMLElement>, index: number): void {
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (sideways) controls(index)[controls(index).indexOf(event.currentTarget) + sideways]?.focus();
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: pageStep, PageUp: -pageStep, Home: -index, End: rows.count };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(index + step, rows.count - 1));
    if (next === index) return;
    wanted.current = next;
    setFocused(next);
    rows.reveal(next);
  }

  const stop = [...(activate ? [current, focused] : [focused, current]), rows.visible[0]].find(
    (index) => index !== undefined && rows.visible.includes(index),
  );
  return (index, secondary) => ({
    "data-row": index,
    "data-secondary": secondary || undefined,
    tabIndex: index === stop && !secondary ? 0 : -1,
    onFocus: () => setFocused(index),
    onKeyDown: (event) => move(event, index),
  });
}

/** `useListKeys` for a list that draws all of its rows. The ref goes on an element around them. */
export function useShortListKeys(count: number): [RefObject<HTMLDivElement | null>, RowKeys] {
  const scroller = useRef<HTMLDivElement>(null);
  return [scroller, useListKeys({ scroller, count, visible: [...Array(count).keys()], reveal: () => {} })];
}
