import { type ReactNode, useId } from "react";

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
        <input
          type="checkbox"
          className="mt-[3px] size-3.5 shrink-0 outline-offset-2"
          aria-describedby={text && id}
          checked={checked}
          onChange={(event) => onChange(event.target.checked)}
        />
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
