import { useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { queries } from "../../api/queries";
import { IconButton } from "../../ui/Button";
import { JsonText } from "../../ui/JsonText";
import type { PartProps } from "./Lines";

interface Matches {
  /** How many lines hold the text; undefined while the backend looks. */
  count?: number;
  position: number;
  /** The line of the current match. `steppedTo` is the same, but only once the user has moved. */
  line?: number;
  steppedTo?: number;
  step: (by: number) => void;
}

/** Finds a text in the lines of a part, in any letter case. The backend searches a large one. */
export function useMatches({ run, index, part, needle }: PartProps): Matches {
  const [moved, setMoved] = useState<{ needle: string; position: number }>();
  const remote = useQuery({ ...queries.found(run, index, needle), enabled: !!needle && !!part.lines });
  const local = useMemo(() => {
    const lines = needle ? part.text.toLowerCase().split("\n") : [];
    return [...lines.keys()].filter((number) => lines[number]?.includes(needle.toLowerCase()));
  }, [part.text, needle]);
  const found = part.lines ? remote.data : local;
  const stepped = moved?.needle === needle;
  const position = stepped ? moved.position : 0;
  const count = found?.length;
  return {
    count,
    position,
    line: found?.[position],
    steppedTo: stepped ? found?.[position] : undefined,
    step: (by) => count && setMoved({ needle, position: (position + by + count) % count }),
  };
}

export function MatchStepper({ matches: { count, position, step } }: { matches: Matches }): ReactNode {
  const { t } = useTranslation();
  if (count === undefined) return null;
  return (
    <>
      <span role="status" className="px-1 text-2xs whitespace-nowrap text-dim">
        {t("result.found", { count, position: position + 1 })}
      </span>
      <IconButton data-repeats label={t("result.previous")} disabled={!count} onClick={() => step(-1)}>
        <ChevronUp />
      </IconButton>
      <IconButton data-repeats label={t("result.next")} disabled={!count} onClick={() => step(1)}>
        <ChevronDown />
      </IconButton>
    </>
  );
}

/** One line, with the text that is searched for marked, or else coloured if it is JSON. */
export function LineText({ line, json, needle }: { line: string; json: boolean; needle: string }): ReactNode {
  const pieces = needle ? line.split(new RegExp(`(${needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`, "i")) : [];
  if (pieces.length < 2) return json ? <JsonText text={line} /> : line;
  return pieces.map((piece, index) =>
    index % 2 ? (
      <mark key={index} className="rounded-xs bg-warn/25 font-semibold text-fg">
        {piece}
      </mark>
    ) : (
      piece
    ),
  );
}
