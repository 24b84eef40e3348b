import { type ReactNode, useId } from "react";
import { FieldError, Input, TextArea } from "./Input";

interface TextFieldProps {
  /** The accessible name. */
  label: string;
  /** Stands over the field. */
  caption?: string;
  placeholder?: string;
  /** Keeps line breaks, and grows with its text. */
  multiline?: boolean;
  /** Enter submits the form even so. */
  enterSubmits?: boolean;
  value: string;
  problem?: string;
  onText: (text: string) => void;
}

/** A field with its problem under it. */
export function TextField({ label, caption, multiline, problem, ...props }: TextFieldProps): ReactNode {
  const id = useId();
  const Control = multiline ? TextArea : Input;
  return (
    <div className="min-w-0">
      {caption && (
        <label htmlFor={id} className="caption mb-0.5 block truncate">
          {caption}
        </label>
      )}
      <Control id={id} aria-label={label} aria-invalid={!!problem} aria-describedby={`${id}error`} {...props} />
      <FieldError id={`${id}error`} message={problem} />
    </div>
  );
}
