import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Fault } from "../../api/fault";
import { useGo } from "../../app/route";
import { Button } from "../../ui/Button";
import { useConnection } from "../server/useConnection";
import { useOpenPolicy } from "./useOpenPolicy";

/** Whether a fault is the policy's doing, so that there is nothing to diagnose. */
export function byPolicy({ code }: Fault): boolean {
  return ["denied", "limit_reached", "memory_limit", "policy_invalid"].includes(code);
}

/** The ways on from a fault that is `byPolicy`. */
export function PolicyActions({ server, fault }: { server: string; fault: Fault }): ReactNode {
  const { t } = useTranslation();
  const go = useGo();
  const openPolicy = useOpenPolicy();
  const { connect } = useConnection(server);
  if (fault.code === "policy_invalid") {
    return (
      <Button look="primary" onClick={() => go({ screen: "file", place: { ...fault } })}>
        {t("action.showInFile")}
      </Button>
    );
  }
  return (
    <>
      <Button onClick={() => openPolicy(server)}>{t("policy.edit")}</Button>
      {fault.code === "memory_limit" && (
        <Button look="primary" onClick={connect}>
          {t("action.connect")}
        </Button>
      )}
    </>
  );
}
