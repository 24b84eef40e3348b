import { backend } from "../../api/backend";
import { type Fault, toFault } from "../../api/fault";
import { type Keep, useKept } from "../../app/memory";
import { useAttempt } from "../../ui/Toasts";
import { needOf } from "./State";

/** A server that waits for a secret or an approval which the user is being asked for. */
export interface Need {
  server: string;
  fault: Fault;
}

export function useNeed(): [Need | undefined, Keep<Need>] {
  return useKept<Need>("need");
}

interface Connection {
  /** Asks for a secret or an approval if one is needed. Any other failure shows as the server's state. */
  connect: () => void;
  reconnect: () => void;
  disconnect: () => void;
  setDisabled: (disabled: boolean) => void;
  /** Whether the user disconnected the server, so that opening it must not connect it again. */
  stopped: boolean;
}

export function useConnection(server: string): Connection {
  const attempt = useAttempt();
  const [, ask] = useNeed();
  const [stopped = false, setStopped] = useKept<boolean>("stopped", server);

  function start(connecting: Promise<void>): void {
    setStopped(undefined);
    connecting.catch((error: unknown) => {
      const fault = toFault(error);
      if (needOf(fault.code)) ask((current) => current ?? { server, fault });
    });
  }

  return {
    stopped,
    connect: () => start(backend.Connect(server)),
    reconnect: () => start(backend.Reconnect(server)),
    disconnect: () => {
      setStopped(true);
      attempt(backend.Disconnect(server));
    },
    setDisabled: (disabled) => attempt(backend.SetDisabled(server, disabled)),
  };
}
