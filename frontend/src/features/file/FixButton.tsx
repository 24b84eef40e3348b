import { WandSparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { Fault } from "../../api/fault";
import { useGo } from "../../app/route";
import { say } from "../../locales/backend";
import { Button } from "../../ui/Button";

/** Makes the fix that a fault offers, as an unsaved edit in the editor. There is no button if it offers none. */
export function FixButton({ fault, primary }: { fault: Fault; primary?: boolean }): ReactNode {
  const go = useGo();
  if (!fault.fix) return null;
  return (
    <Button
      look={primary ? "primary" : "plain"}
      onClick={() => go({ screen: "file", place: { line: fault.line, column: fault.column }, mend: true })}
    >
      <WandSparkles />
      {say(fault.fixPhrase, fault.fix)}
    </Button>
  );
}
