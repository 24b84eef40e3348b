import { Toggle } from "@base-ui/react/toggle";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

interface ToggleChipProps {
  label: string;
  pressed: boolean;
  onChange: (pressed: boolean) => void;
}

export function ToggleChip({ label, pressed, onChange }: ToggleChipProps): ReactNode {
  return (
    <Toggle
      pressed={pressed}
      onPressedChange={(next) => onChange(next)}
      className="chip h-5 gap-0.5 text-dim select-none hover:text-fg aria-pressed:border-acc/50 aria-pressed:bg-sel aria-pressed:text-fg"
    >
      {pressed && <Check className="size-3!" />}
      {label}
    </Toggle>
  );
}
