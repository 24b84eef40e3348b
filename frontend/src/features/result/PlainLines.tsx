import { type ReactNode, useMemo, useState } from "react";
import { noValue, PickableLine } from "./PickableLine";

/** A long text is one piece for each block of this many lines, until the pointer or the focus comes near. */
const block = 100;

/** Plain text whose lines can be picked. */
export function PlainLines({ run, part, text }: { run: string; part: number; text: string }): ReactNode {
  const lines = useMemo(() => text.replace(/\n$/, "").split("\n"), [text]);
  const first = lines.findIndex((line) => !noValue.test(line));
  const [split, setSplit] = useState(() => new Set([Math.floor(first / block)]));
  function approach(...numbers: number[]): void {
    if (numbers.some((number) => !split.has(number))) setSplit(new Set([...split, ...numbers]));
  }
  return Array.from({ length: Math.ceil(lines.length / block) }, (_, number) => {
    const start = number * block;
    const own = lines.slice(start, start + block);
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: it only draws its buttons late
      <div
        key={number}
        className="wrap-anywhere whitespace-pre-wrap"
        // New elements under a drag would end the selection.
        onPointerMove={({ buttons }) => buttons === 0 && approach(number)}
        onFocus={() => approach(number - 1, number + 1)}
      >
        {split.has(number)
          ? own.map((text, row) => (
              <PickableLine key={row} run={run} part={part} line={start + row} text={text} stop={start + row === first}>
                {text || <br />}
              </PickableLine>
            ))
          : `${own.join("\n")}\n`}
      </div>
    );
  });
}
