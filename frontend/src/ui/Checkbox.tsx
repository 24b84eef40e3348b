import { Check } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

interface CheckboxProps {
  label: string;
  /** Says what follows from checking it. */
  text?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, text, checked, onChange }: CheckboxProps): ReactNode {
  const id = useId();
  return (
    <div>
      <label className="flex w-fit items-start gap-2">
        <CheckMark className="mt-[3px]" aria-describedby={text && id} checked={checked} onChecked={onChange} />
        {label}
      </label>
      {text && (
        <p id={id} className="pl-5.5 text-xs text-dim">
          {text}
        </p>
      )}
    </div>
  );
}

type CheckMarkProps = ComponentProps<"input"> & { onChecked: (checked: boolean) => void };

/** The box alone, for a row that gives it its name. */
export function CheckMark({ className = "", onChecked, ...props }: CheckMarkProps): ReactNode {
  return (
    <span className={`relative flex shrink-0 ${className}`}>
      <input
        type="checkbox"
        className="peer size-3.5 appearance-none rounded-sm border border-dim bg-bg outline-offset-2 checked:border-acc checked:bg-acc aria-disabled:border-dashed"
        onChange={(event) => onChecked(event.target.checked)}
        {...props}
      />
      <Check strokeWidth={3} className="pointer-events-none invisible absolute scale-85 text-on peer-checked:visible" />
    </span>
  );
}
