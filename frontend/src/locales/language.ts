import i18next from "i18next";
import { backend } from "../api/backend";

/** Changes from English to the system's language. Nothing of another language is fetched unless it is that one. */
export async function followSystemLanguage(): Promise<void> {
  if ((await backend.Language()) !== "zh") return;
  const { zh, zhBackend } = await import("./zh");
  i18next.addResourceBundle("zh", "translation", zh).addResourceBundle("zh", "backend", zhBackend);
  await i18next.changeLanguage("zh");
  document.documentElement.lang = "zh-CN";
}
