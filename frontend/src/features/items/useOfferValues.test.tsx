import { act, renderHook } from "@testing-library/react";
import { expect, test } from "vitest";
import { kept } from "../../app/kept";
import { useKept } from "../../app/memory";
import "../../locales/i18n";
import { Toasts } from "../../ui/Toasts";
import { useOfferValues } from "./useOfferValues";

test("a prompt's arguments are replaced only while none of them is unsent", () => {
  function useForm() {
    const [values, type] = useKept(kept.itemValues({ server: "shop", kind: "prompts", name: "greet" }));
    return { values, type, offer: useOfferValues("shop", "greet") };
  }
  const { result } = renderHook(useForm, { wrapper: Toasts });
  act(() => result.current.offer({ name: "Ada" }));
  act(() => result.current.offer({ name: "Grace" }));
  expect(result.current.values).toEqual({ name: "Grace" });

  act(() => result.current.type({ name: "unsent" }));
  act(() => result.current.offer({ name: "Ada" }));
  expect(result.current.values).toEqual({ name: "unsent" });
});
