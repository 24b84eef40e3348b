import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { foldsOf } from "./folds";
import { LineText } from "./Matches";
import { PickableLine, stepAmong } from "./PickableLine";

interface FoldingLinesProps {
  run: string;
  part: number;
  text: string;
  /** The text is indented JSON, whose objects and lists fold. */
  json: boolean;
  needle: string;
  /** The line to bring into sight. */
  target?: number;
}

/** A text of more lines than this starts with its deeper levels folded. */
const openLimit = 300;
const deep = /^ {4}/;

/** A tree made of the text's own lines, so digits, escapes and repeated keys stay as sent. A search unfolds it. */
export function FoldingLines({ run, part, text, json, needle, target }: FoldingLinesProps): ReactNode {
  const { t } = useTranslation();
  const lines = useMemo(() => text.split("\n"), [text]);
  const folds = useMemo(() => foldsOf(json && !needle ? lines : []), [json, needle, lines]);
  const [toggled, setToggled] = useState<Record<number, boolean>>({});
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (target !== undefined) box.current?.children[target]?.scrollIntoView({ block: "center" });
  }, [target]);

  const rows: ReactNode[] = [];
  for (let next = 0; next < lines.length; next++) {
    const number = next;
    const line = lines[number] ?? "";
    const end = folds.get(number);
    const folded = end !== undefined && (toggled[number] ?? (lines.length > openLimit && deep.test(line)));
    if (folded) next = end;
    rows.push(
      <PickableLine
        key={number}
        run={run}
        part={part}
        line={number}
        text={line}
        stop={number === 0}
        late={lines.length > openLimit}
        className={`min-h-[18px] pl-5 ${number === target ? "bg-sel" : ""}`}
      >
        {end !== undefined && (
          <button
            type="button"
            tabIndex={number === 0 ? 0 : -1}
            aria-expanded={!folded}
            aria-label={t("result.fold", { line: line.trim() })}
            className="absolute top-0.5 left-0.5 rounded-xs text-dim select-none hover:text-fg"
            onClick={() => setToggled({ ...toggled, [number]: !folded })}
            onKeyDown={(event) => stepAmong("[aria-expanded]", event)}
          >
            <ChevronRight className={folded ? "" : "rotate-90"} />
          </button>
        )}
        <LineText line={line} json={json} needle={needle} />
        {folded && (
          <>
            <span className="mx-1 rounded-xs bg-fg/8 px-1 font-sans text-2xs text-dim">
              {t("result.lines", { count: end - number - 1 })}
            </span>
            {lines[end]?.trim()}
          </>
        )}
      </PickableLine>,
    );
  }
  return (
    <div ref={box} className="card mono py-2.5 pr-3 pl-0.5 wrap-anywhere whitespace-pre-wrap">
      {rows}
    </div>
  );
}
