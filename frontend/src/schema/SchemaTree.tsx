import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { constraints, description, summary, variantName } from "./describe";
import { stringify } from "./json";
import type { LazyShape, Shape } from "./shape";

interface Branch {
  name: string;
  shape: LazyShape;
  required?: boolean;
}

/** Deeper levels start folded, so that a recursive schema ends. */
const openDepth = 2;

function branchesOf(shape: Shape): Branch[] {
  switch (shape.kind) {
    case "object":
      return [
        ...[...shape.properties].map(([name, child]) => ({ name, shape: child, required: shape.required.has(name) })),
        ...(shape.extra && shape.extra().kind !== "any" ? [{ name: "{…}", shape: shape.extra }] : []),
      ];
    case "list":
      return [
        ...shape.slots.map((slot, index) => ({ name: `[${index}]`, shape: slot })),
        ...(shape.item ? [{ name: "[…]", shape: shape.item }] : []),
      ];
    case "union":
      return shape.variants.map((variant) => ({ name: variantName(variant()), shape: variant }));
    default:
      return [];
  }
}

export function SchemaTree({ shape, depth = 0 }: { shape: Shape; depth?: number }): ReactNode {
  const { t } = useTranslation();
  const branches = branchesOf(shape);
  if (!branches.length) return <p className="text-dim">{t("schema.noFields")}</p>;
  return (
    <ul className={`space-y-2 ${depth ? "mt-2 border-l-2 pl-3" : ""}`}>
      {branches.map((branch, index) => (
        <Node key={index} branch={branch} depth={depth} />
      ))}
    </ul>
  );
}

function Node({ branch, depth }: { branch: Branch; depth: number }): ReactNode {
  const [open, setOpen] = useState(depth < openDepth);
  const shape = branch.shape();
  const folds = branchesOf(shape).length > 0;
  const heading = (
    <span>
      <span className="mono mr-2 font-semibold">{branch.name}</span>
      <span className="text-xs text-dim">{summary(shape, branch.required ?? false)}</span>
    </span>
  );
  return (
    <li className="wrap-anywhere">
      {folds ? (
        <button
          type="button"
          aria-expanded={open}
          className="flex items-center gap-1 text-left"
          onClick={() => setOpen(!open)}
        >
          {heading}
          <ChevronRight className={`text-dim ${open ? "rotate-90" : ""}`} />
        </button>
      ) : (
        heading
      )}
      <p className="text-xs whitespace-pre-wrap">{description(shape)}</p>
      <p className="text-xs text-dim">{constraints(shape)}</p>
      {shape.kind === "choice" && (
        <p className="mono text-str">{shape.options.map((option) => stringify(option.value)).join(" | ")}</p>
      )}
      {folds && open && <SchemaTree shape={shape} depth={depth + 1} />}
    </li>
  );
}
