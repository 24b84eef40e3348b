import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Header } from "../../ui/Layout";
import { newServer } from "./draft";
import { ServerForm } from "./ServerForm";

export default function AddServer(): ReactNode {
  const { t } = useTranslation();
  return (
    <>
      <Header title={t("settings.add")} />
      <div className="flex min-h-0 flex-1 flex-col border-t">
        <ServerForm saved={newServer} />
      </div>
    </>
  );
}
