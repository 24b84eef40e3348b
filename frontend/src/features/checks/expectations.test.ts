import { expect, test } from "vitest";
import { holds, toggled } from "./expectations";

const none = { error: false, within: "" };
const total = (json: string) => ({ ...none, values: [{ path: "$.total", json }] });

test("picking a value again takes it back, and a new value replaces the old one at its path", () => {
  const picked = toggled({ ...none, contains: ["kept"] }, total("1"));
  expect(holds(picked, total("1"))).toBe(true);
  expect(toggled(picked, total("1"))).toMatchObject({ contains: ["kept"], values: [] });
  expect(toggled(picked, total("2")).values).toEqual(total("2").values);
});
