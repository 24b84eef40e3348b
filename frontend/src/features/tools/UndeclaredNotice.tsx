import { type ReactNode, useMemo } from "react";
import { useTranslation } from "react-i18next";
import type { Json } from "../../schema/json";
import type { Shape } from "../../schema/shape";
import { siftUndeclared } from "../../schema/undeclared";
import { Button } from "../../ui/Button";

interface UndeclaredNoticeProps {
  shape: Shape;
  value: Json;
  onChange: (value: Json) => void;
}

/** Names the arguments that the schema does not have, as their fields come last in the form and are easily missed. */
export function UndeclaredNotice({ shape, value, onChange }: UndeclaredNoticeProps): ReactNode {
  const { t } = useTranslation();
  const { declared, undeclared } = useMemo(() => siftUndeclared(shape, value), [shape, value]);
  if (undeclared.length === 0) return null;
  return (
    <div role="status" className="flex shrink-0 items-start gap-3 border-t bg-warn/8 px-4 py-1.5 text-xs">
      <p className="max-h-[54px] min-w-0 flex-1 overflow-auto wrap-anywhere">
        {t("tools.undeclared")} <span className="font-mono font-semibold">{undeclared.join(", ")}</span>
      </p>
      <Button look="link" onClick={() => onChange(declared)}>
        {t("tools.leaveOut")}
      </Button>
    </div>
  );
}
