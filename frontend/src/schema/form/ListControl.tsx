import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { asList, childPath, equal, type Json } from "../json";
import { anyShape, canShow, type Option, type ShapeOf } from "../shape";
import { emptyValue, placeholder } from "../values";
import { Field } from "./Field";
import { focusing } from "./focus";
import { cleared } from "./ObjectControl";
import type { FieldProps } from "./props";

type ListProps = FieldProps<ShapeOf<"list">>;

/** A list, a tuple, or a set of choices. Taking the last item from an optional one leaves it out. */
export function ListControl(props: ListProps): ReactNode {
  const { t } = useTranslation();
  const { shape, value, path, label, problems } = props;
  const items = asList(value);
  const shapeAt = (index: number) => (shape.slots[index] ?? shape.item)?.();
  const change = (next: Json[]) => props.onChange(next.length || props.required ? next : undefined);

  const next = shapeAt(items.length);
  const isSet = shape.keywords.get("uniqueItems") === true && shape.slots.length === 0;
  if (isSet && next?.kind === "choice" && items.every((item) => canShow(next, item))) {
    return <Ticks label={label} options={next.options} items={items} onChange={change} />;
  }

  const startsTuple = items.length === 0 && shape.slots.length > 0;
  return (
    <div className={items.length ? "space-y-1.5 border-l-2 pl-3" : ""}>
      {items.map((item, index) => (
        <Field
          key={index}
          name={`[${index}]`}
          label={`${label}[${index}]`}
          path={childPath(path, index)}
          shape={shapeAt(index) ?? anyShape}
          value={item}
          required
          problems={problems}
          onChange={(edited) => change(items.with(index, edited === undefined ? cleared(item) : edited))}
          onRemove={index < shape.slots.length ? undefined : () => change(items.toSpliced(index, 1))}
        />
      ))}
      {next && (
        <Button
          look="link"
          className="text-xs"
          aria-label={t("form.addItemTo", { label })}
          onClick={focusing(() => change(startsTuple ? asList(emptyValue(shape)) : [...items, placeholder(next)]))}
        >
          <Plus />
          {t(startsTuple ? "form.fill" : "form.addItem")}
        </Button>
      )}
    </div>
  );
}

interface TicksProps {
  label: string;
  options: Option[];
  items: Json[];
  onChange: (items: Json[]) => void;
}

function Ticks({ label, options, items, onChange }: TicksProps): ReactNode {
  return (
    <fieldset aria-label={label} className="flex flex-wrap gap-x-4 gap-y-1">
      {options.map((option, index) => {
        const others = items.filter((item) => !equal(item, option.value));
        return (
          <label key={index} className="mono flex items-center gap-1.5">
            <input
              type="checkbox"
              checked={others.length < items.length}
              onChange={(event) => onChange(event.target.checked ? [...others, option.value] : others)}
            />
            {option.label}
          </label>
        );
      })}
    </fieldset>
  );
}
