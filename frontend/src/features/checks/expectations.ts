import type { checks } from "../../api/backend";

/** Whether all texts and values of `one` are expected already. */
export function holds(all: checks.Expect, one: checks.Expect): boolean {
  return (
    (one.contains ?? []).every((text) => all.contains?.includes(text)) &&
    (one.values ?? []).every(({ path, json }) =>
      all.values?.some((value) => value.path === path && value.json === json),
    )
  );
}

/** Adds the texts and values of `one`, in place of other values at their paths, or takes them out if they are there. */
export function toggled(all: checks.Expect, one: checks.Expect): checks.Expect {
  const { contains = [], values = [] } = holds(all, one) ? {} : one;
  return {
    ...all,
    contains: [...(all.contains ?? []).filter((text) => !one.contains?.includes(text)), ...contains],
    values: [...(all.values ?? []).filter(({ path }) => !one.values?.some((value) => value.path === path)), ...values],
  };
}

export function withoutBlanks(expect: checks.Expect): checks.Expect {
  return {
    ...expect,
    contains: expect.contains?.filter(Boolean),
    matches: expect.matches?.filter(Boolean),
    values: expect.values?.filter(({ path, json }) => path || json),
  };
}
