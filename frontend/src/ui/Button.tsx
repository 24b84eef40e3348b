import type { ComponentProps, ReactNode } from "react";

const box = "h-[30px] border px-2.5";
const looks = {
  plain: `${box} border-edge bg-bg enabled:hover:bg-fg/5`,
  primary: `${box} border-acc bg-acc font-semibold text-on outline-offset-2 enabled:hover:brightness-95`,
  danger: `${box} border-bad bg-bad font-semibold text-on outline-offset-2 enabled:hover:brightness-95`,
  link: "text-acc outline-offset-2 enabled:hover:underline",
  icon: "size-6 text-dim enabled:hover:bg-fg/5 enabled:hover:text-fg",
};

type ButtonProps = ComponentProps<"button"> & { look?: keyof typeof looks };

export function Button({ look = "plain", className = "", ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md whitespace-nowrap select-none disabled:opacity-50 ${looks[look]} ${className}`}
      {...props}
    />
  );
}

export function IconButton({ label, ...props }: ButtonProps & { label: string }): ReactNode {
  return <Button look="icon" aria-label={label} title={label} {...props} />;
}
