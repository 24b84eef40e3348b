import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Description } from "../../ui/Description";
import { Select } from "../../ui/Input";
import { Segments } from "../../ui/Segments";
import { description, variantName } from "../describe";
import { type Json, Source } from "../json";
import { anyShape, type Shape, type ShapeOf } from "../shape";
import { affinity, placeholder, seed } from "../values";
import { Control } from "./Control";
import type { FieldProps } from "./props";

/** More variants than this go in a drop-down list. */
const segmentLimit = 4;

/** The variant that explains the value best. The user's pick settles a tie. */
function activeVariant(variants: Shape[], value: Json | undefined, picked: number): number {
  if (value === undefined || value === null || value instanceof Source) return picked;
  const scores = variants.map((variant) => affinity(variant, value));
  const best = Math.max(...scores);
  return scores[picked] === best ? picked : scores.indexOf(best);
}

/** A union's variants, with those of a union among them in its place, so that one picker serves both. */
function variantsOf(union: ShapeOf<"union">): Shape[] {
  return union.variants.flatMap((lazy) => {
    const variant = lazy();
    const plain = variant.kind !== "union" || variant.nullable;
    return plain ? [variant] : variant.variants.map((inner) => inner());
  });
}

/** A picker and the chosen variant. Switching starts afresh, so no field of the old variant is sent. */
export function UnionControl(props: FieldProps<ShapeOf<"union">>): ReactNode {
  const { t } = useTranslation();
  const [picked, setPicked] = useState(0);
  const variants = variantsOf(props.shape);
  const active = activeVariant(variants, props.value, picked);
  const variant = variants[active] ?? anyShape;
  const label = t("form.variantOf", { label: props.label || t("tools.arguments") });
  const options = variants.map((shape, index) => ({ value: index, label: variantName(shape) }));

  const inSight = options.length <= segmentLimit;
  // An object that is not sent shows no variant as chosen; choosing one opens it.
  const unopened = inSight && variant.kind === "object" && (props.value ?? null) === null;

  function pick(index: number): void {
    const shape = variants[index] ?? anyShape;
    setPicked(index);
    if (props.required) props.onChange(placeholder(shape));
    else props.onChange(shape.kind === "object" ? seed(shape) : undefined);
  }

  return (
    <div className="space-y-1.5">
      {inSight ? (
        <Segments label={label} value={unopened ? -1 : active} options={options} onChange={pick} />
      ) : (
        <Select aria-label={label} value={active} onChange={(event) => pick(Number(event.target.value))}>
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </Select>
      )}
      {!unopened && <Description text={description(variant)} className="text-xs" />}
      {!unopened && (
        <Control
          {...props}
          shape={{ ...variant, nullable: variant.nullable || props.shape.nullable }}
          onChange={(value) => {
            setPicked(active);
            props.onChange(value);
          }}
        />
      )}{" "}
    </div>
  );
}
