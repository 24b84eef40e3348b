import i18next from "i18next";
import { expect, test } from "vitest";
import "../../locales/i18n";
import { zh } from "../../locales/zh";
import { englishLabels } from "./englishLabels";

test("a Chinese label has its English words", async () => {
  i18next.addResourceBundle("zh", "translation", zh);
  await i18next.changeLanguage("zh");
  const english = englishLabels();
  expect(english.get(i18next.t("settings.add"))).toContain("Add server");
  expect(english.get(i18next.t("palette.goTo", { place: i18next.t("history.title") }))).toContain("Go to History");
});
