import type { ReactNode } from "react";

/** Without `htmlFor`, the controls in the row carry their own names. */
export function FormRow({
  label,
  htmlFor,
  children,
}: {
  label: string;
  htmlFor?: string;
  children: ReactNode;
}): ReactNode {
  const Label = htmlFor ? "label" : "span";
  return (
    <div className="grid grid-cols-[128px_minmax(0,1fr)]">
      <Label htmlFor={htmlFor} className="pt-[5px] font-medium">
        {label}
      </Label>
      <div>{children}</div>
    </div>
  );
}
