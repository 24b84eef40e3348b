import { Radio } from "@base-ui/react/radio";
import { RadioGroup } from "@base-ui/react/radio-group";
import type { ReactNode } from "react";

interface SegmentsProps<T> {
  label: string;
  value: T;
  options: { value: T; label: string }[];
  onChange: (value: T) => void;
  large?: boolean;
}

/** A choice among a few options that are all in sight. */
export function Segments<T>({ label, value, options, onChange, large }: SegmentsProps<T>): ReactNode {
  return (
    <RadioGroup aria-label={label} value={value} onValueChange={onChange} className="flex flex-wrap gap-1">
      {options.map((option, index) => (
        <Radio.Root
          key={index}
          value={option.value}
          className={`chip text-dim select-none hover:text-fg data-checked:border-acc/50 data-checked:bg-sel data-checked:font-medium data-checked:text-fg ${large ? "h-[30px] rounded-md px-3 text-[13px]" : "h-5"}`}
        >
          {option.label}
        </Radio.Root>
      ))}
    </RadioGroup>
  );
}
