import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { Button } from "../../ui/Button";
import { Input } from "../../ui/Input";
import { asObject, childPath, Digits, type Json, Source } from "../json";
import { anyShape, type ShapeOf } from "../shape";
import { emptyValue, placeholder, withMember } from "../values";
import { Field } from "./Field";
import { focusing } from "./focus";
import type { FieldProps } from "./props";

/** The declared properties in the server's order, then any other members. An absent object waits to be opened. */
export function ObjectControl(props: FieldProps<ShapeOf<"object">>): ReactNode {
  const { t } = useTranslation();
  const { shape, value, onChange, path, label, problems } = props;
  if (!(value instanceof Map) && shape.properties.size > 0) {
    return (
      <Button
        look="link"
        className="text-xs"
        aria-label={t("form.fillIn", { label })}
        onClick={focusing(() => onChange(emptyValue(shape)))}
      >
        <Plus />
        {t("form.fill")}
      </Button>
    );
  }

  const object = asObject(value);
  const extra = shape.extra?.() ?? anyShape;
  const set = (name: string, member: Json | undefined) =>
    onChange(withMember(object, name, member, [...shape.properties.keys()]));
  const member = (name: string) => ({
    name,
    problems,
    value: object.get(name),
    path: childPath(path, name),
    label: label ? `${label}.${name}` : name,
  });
  const others = [...object.keys()].filter((name) => !shape.properties.has(name));
  return (
    <div className={`space-y-2.5 ${path ? "border-l-2 pl-3" : ""}`}>
      {[...shape.properties].map(([name, property]) => {
        const required = shape.required.has(name);
        const alwaysSent = !!props.sendsDefaults && (property().keywords.get("default") ?? null) !== null;
        return (
          <Field
            key={name}
            {...member(name)}
            shape={property()}
            required={required || alwaysSent}
            defaulted={alwaysSent && !required}
            onChange={(next) => set(name, alwaysSent && next === undefined ? cleared(object.get(name)) : next)}
          />
        );
      })}
      {others.map((name) => (
        <Field
          key={name}
          {...member(name)}
          shape={extra}
          required
          onChange={(next) => set(name, next === undefined ? cleared(object.get(name)) : next)}
          onRemove={() => set(name, undefined)}
        />
      ))}
      {!path && shape.properties.size + others.length === 0 && <p className="text-dim">{t("form.noArguments")}</p>}
      {shape.extra && (
        <NewKey
          folded={shape.properties.size > 0}
          label={label || t("tools.arguments")}
          taken={(name) => object.has(name) || shape.properties.has(name)}
          onAdd={(name) => set(name, placeholder(extra))}
        />
      )}
    </div>
  );
}

/** What is left when the user empties a field that cannot be absent. */
export function cleared(value: Json | undefined): Json {
  return value instanceof Digits ? new Digits("") : new Source("");
}

interface NewKeyProps {
  label: string;
  /** An object with fields of its own rarely needs another, so it starts as a link. */
  folded: boolean;
  taken: (name: string) => boolean;
  onAdd: (name: string) => void;
}

function NewKey({ label, folded, taken, onAdd }: NewKeyProps): ReactNode {
  const { t } = useTranslation();
  const [name, setName] = useState("");
  const [opened, setOpened] = useState(false);
  const ready = name !== "" && !taken(name);
  function add(): void {
    if (!ready) return;
    onAdd(name);
    setName("");
  }
  if (folded && !opened) {
    return (
      <Button
        look="link"
        className="text-xs text-dim"
        aria-label={t("form.otherKeyIn", { label })}
        onClick={() => setOpened(true)}
      >
        <Plus />
        {t("form.otherKey")}
      </Button>
    );
  }
  return (
    <div className="flex gap-2">
      <Input
        autoFocus={opened}
        aria-label={t("form.newKeyIn", { label })}
        placeholder={t("form.newKey")}
        value={name}
        onText={setName}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          event.preventDefault();
          add();
        }}
      />
      <Button aria-label={t("form.addKeyTo", { label })} disabled={!ready} onClick={add}>
        {t("common.add")}
      </Button>
    </div>
  );
}
