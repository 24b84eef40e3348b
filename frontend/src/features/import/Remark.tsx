import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

/** Something to know about one server of a preview. */
export function Remark({ text }: { text: string }): ReactNode {
  return (
    <p className="flex gap-1.5 text-xs">
      <TriangleAlert className="mt-0.5 text-warn" />
      {text}
    </p>
  );
}
