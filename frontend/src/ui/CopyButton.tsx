import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./Button";
import { useAttempt } from "./Toasts";

export function CopyButton({ label, copy }: { label: string; copy: () => Promise<unknown> }): ReactNode {
  const [copied, setCopied] = useState(false);
  const attempt = useAttempt();
  const reset = () => setCopied(false);
  return (
    <IconButton
      label={label}
      onClick={() => attempt(copy().then(() => setCopied(true)))}
      onBlur={reset}
      onPointerLeave={reset}
    >
      {copied ? <Check className="text-ok" /> : <Copy />}
    </IconButton>
  );
}
