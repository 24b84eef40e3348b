import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "./Button";

/** A description with more characters or lines than these is folded. */
const foldLength = 240;
const foldLines = 3;

/** A server's description of something, as plain text. It is never cut without a button that shows the rest. */
export function Description({ text, className = "" }: { text: string; className?: string }): ReactNode {
  const { t } = useTranslation();
  const [open, setOpen] = useState(false);
  const shown = text.replace(/^\n+/, "").trimEnd();
  if (!shown) return null;
  const long = shown.length > foldLength || shown.split("\n").length > foldLines;
  return (
    <div className={`text-dim ${className}`}>
      <p className={`wrap-anywhere whitespace-pre-wrap ${long && !open ? "line-clamp-3 short:line-clamp-1" : ""}`}>
        {shown}
      </p>
      {long && (
        <Button look="link" className="text-xs" aria-expanded={open} onClick={() => setOpen(!open)}>
          {t(open ? "tools.less" : "tools.more")}
        </Button>
      )}
    </div>
  );
}
