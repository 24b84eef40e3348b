import { t } from "i18next";
import { Ban, Circle, Contrast, Diamond, LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import type { servers } from "../../api/backend";

const states = {
  idle: { tone: "text-dim", glyph: <Circle className="scale-75" strokeWidth={2.5} /> },
  connecting: { tone: "text-acc", glyph: <LoaderCircle className="motion-safe:animate-spin" /> },
  online: { tone: "text-ok", glyph: <Circle className="scale-75 fill-current" /> },
  degraded: { tone: "text-warn", glyph: <Contrast className="scale-85 [&>path]:fill-current" /> },
  offline: { tone: "text-bad", glyph: <X strokeWidth={2.5} /> },
  blocked: { tone: "text-warn", glyph: <Diamond className="scale-85 fill-current" /> },
  disabled: { tone: "text-dim", glyph: <Ban className="scale-85" /> },
};

function stateOf(server: servers.Server): keyof typeof states {
  return server.state as keyof typeof states;
}

export type NeedKind = "secret" | "keyring" | "approval" | "signIn";

const needs: Record<string, NeedKind> = {
  secret_missing: "secret",
  keyring_unavailable: "keyring",
  approval_needed: "approval",
  plain_http: "approval",
  sign_in_needed: "signIn",
};

/** What a fault asks of the user, if a dialog can supply it. */
export function needOf(code = ""): NeedKind | undefined {
  return needs[code];
}

/** The fault's code, if it is one by which a policy keeps its server from running. */
export function blockOf(code = ""): "policy_invalid" | "memory_limit" | undefined {
  return code === "policy_invalid" || code === "memory_limit" ? code : undefined;
}

export function stateLabel(server: servers.Server): string {
  const need = needOf(server.error?.code);
  if (server.state === "blocked" && need) return t(`state.needs.${need}`);
  const block = blockOf(server.error?.code);
  if (server.state === "blocked" && block) return t(`state.${block}`);
  return server.error?.code === "entry_invalid" ? t("state.invalid") : t(`state.${stateOf(server)}`);
}

export function stateTone(server: servers.Server): string {
  return states[stateOf(server)].tone;
}

export function StateGlyph({ server }: { server: servers.Server }): ReactNode {
  return <span className={stateTone(server)}>{states[stateOf(server)].glyph}</span>;
}

export function State({ server }: { server: servers.Server }): ReactNode {
  return (
    <span className={`flex items-center gap-1 whitespace-nowrap ${stateTone(server)}`}>
      <StateGlyph server={server} />
      {stateLabel(server)}
    </span>
  );
}
