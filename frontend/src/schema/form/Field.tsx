import { Toggle } from "@base-ui/react/toggle";
import { X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { useTranslation } from "react-i18next";
import { problemAt } from "../../locales/backend";
import { joinFacts } from "../../locales/format";
import { IconButton } from "../../ui/Button";
import { Description } from "../../ui/Description";
import { FieldError } from "../../ui/Input";
import { constraints, description, summary, titleOf } from "../describe";
import { momentWriter } from "../formats";
import { equal, type Json, stringify } from "../json";
import type { Shape } from "../shape";
import { seed } from "../values";
import { Control } from "./Control";
import type { FieldProps } from "./props";

/** The value that leaving a field blank does not send. */
function blankOf(shape: Shape): Json | undefined {
  if (shape.kind === "string") return "";
  if (shape.kind === "list" && shape.slots.length === 0) return [];
  return shape.kind === "object" && shape.properties.size === 0 ? new Map() : undefined;
}

interface RowProps extends FieldProps {
  name: string;
  /** Set for an item of a list or a map, which is removed rather than left out. */
  onRemove?: () => void;
  /** The field is always sent, although the schema does not require it. */
  defaulted?: boolean;
}

/** One named value: its type, its control, its problem, and the choices of null, empty and not sent. */
export function Field({ name, onRemove, defaulted, ...props }: RowProps): ReactNode {
  const { t } = useTranslation();
  const { shape, value, onChange, label, required } = props;
  const errorID = useId();
  const problem = problemAt(props.problems, props.path);
  const blank = required ? undefined : blankOf(shape);
  const help = [titleOf(shape, name), description(shape)].filter(Boolean).join(": ");
  const writeMoment = momentWriter(shape);
  const fixed =
    required && shape.kind === "choice" && shape.options.length === 1 && equal(shape.options[0]?.value, value);
  const facts = fixed
    ? t("form.always", { value: stringify(value ?? null) })
    : joinFacts(summary(shape, required && !onRemove && !defaulted), constraints(shape));

  function special(target: Json, text: string, action: string): ReactNode {
    return (
      <Toggle
        aria-label={action}
        title={action}
        pressed={equal(value, target)}
        onPressedChange={(pressed) => onChange(pressed ? target : required ? seed(shape) : undefined)}
        className="chip text-dim hover:text-fg aria-pressed:border-acc/50 aria-pressed:bg-sel aria-pressed:font-medium aria-pressed:text-fg"
      >
        {text}
      </Toggle>
    );
  }

  return (
    <div>
      <div className="flex min-h-6 items-center gap-x-1.5">
        <span className="mono max-w-[60%] shrink-0 font-semibold wrap-anywhere">{name}</span>
        <span title={facts} className="min-w-0 flex-1 truncate text-xs text-dim">
          {facts}
        </span>
        {writeMoment && (
          <button
            type="button"
            aria-label={t("form.setNow", { label })}
            className="chip text-dim hover:text-fg"
            onClick={() => onChange(writeMoment(new Date()))}
          >
            {t("form.now")}
          </button>
        )}
        {blank !== undefined && special(blank, t("form.empty"), t("form.sendEmpty", { label }))}
        {shape.nullable && special(null, "null", t("form.sendNull", { label }))}
        {(onRemove || (!required && value !== undefined)) && (
          <IconButton
            label={t(onRemove ? "common.remove" : "form.leaveOut", { label })}
            onClick={onRemove ?? (() => onChange(undefined))}
          >
            <X />
          </IconButton>
        )}
      </div>
      <Description text={help} className="mb-1 text-xs" />
      {!fixed && <Control {...props} errorID={problem && errorID} />}
      <FieldError id={errorID} message={problem} />
    </div>
  );
}
