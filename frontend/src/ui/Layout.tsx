import type { ReactNode } from "react";

interface HeaderProps {
  title: string;
  /** Stands between the title and the facts. */
  status?: ReactNode;
  facts?: string;
  children?: ReactNode;
}

/** The top of a screen; its children are the screen's actions. */
export function Header({ title, status, facts, children }: HeaderProps): ReactNode {
  return (
    <header className="flex h-[52px] shrink-0 items-center gap-2 px-4">
      <h1 className="max-w-[40%] shrink-0 truncate text-base font-semibold">{title}</h1>
      {status}
      <p className="min-w-0 flex-1 truncate pl-1 text-dim">{facts}</p>
      {children}
    </header>
  );
}

interface EmptyProps {
  icon: ReactNode;
  title: string;
  text?: string;
  children?: ReactNode;
}

/** A view with nothing to show; its children are the next step. */
export function Empty({ icon, title, text, children }: EmptyProps): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center p-6 text-center wrap-anywhere">
      <span className="card mb-3 p-2.5 text-dim [&>svg]:size-5">{icon}</span>
      <h2 className="font-semibold">{title}</h2>
      {text && <p className="mt-0.5 text-dim">{text}</p>}
      {children && <div className="mt-4 flex gap-2">{children}</div>}
    </div>
  );
}

export function Section({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="min-w-0">
      <div className="flex h-6 items-center justify-between">
        <h3 className="caption truncate">{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}

/** Names beside their values. */
export function Facts({ facts }: { facts: { name: string; value: ReactNode }[] }): ReactNode {
  return (
    <dl className="card mono @container grid grid-cols-[fit-content(50%)_1fr] gap-x-4 gap-y-1 p-3 wrap-anywhere whitespace-pre-wrap empty:hidden">
      {facts.map(({ name, value }, index) => (
        <div
          key={index}
          className="col-span-2 grid grid-cols-subgrid @max-[270px]:flex @max-[270px]:flex-wrap @max-[270px]:justify-between @max-[270px]:gap-x-4"
        >
          <dt className="text-dim">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
