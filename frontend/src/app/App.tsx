import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense, useDeferredValue } from "react";
import type { desk } from "../api/backend";
import { queries } from "../api/queries";
import { FileBanner } from "../features/file/FileBanner";
import { Overview } from "../features/overview/Overview";
import { Welcome } from "../features/overview/Welcome";
import { useNeed } from "../features/server/useConnection";
import { Unloaded } from "../ui/FaultView";
import { ErrorBoundary } from "./ErrorBoundary";
import { MemoryScope } from "./memory";
import { type Route, useRoute } from "./route";
import { Sidebar } from "./Sidebar";

const ServerScreen = lazy(() => import("../features/server/ServerScreen"));
const AddServer = lazy(() => import("../features/settings/AddServer"));
const SecretsScreen = lazy(() => import("../features/secrets/SecretsScreen"));
const FileScreen = lazy(() => import("../features/file/FileScreen"));
const NeedDialog = lazy(() => import("../features/server/NeedDialog"));

export function App(): ReactNode {
  const file = useQuery(queries.file());
  const servers = useQuery(queries.servers());
  if (!file.data || !servers.data) return <Unloaded query={file.data ? servers : file} />;
  return (
    <MemoryScope key={file.data.path} value={file.data.path}>
      <Window file={file.data} servers={servers.data} />
    </MemoryScope>
  );
}

interface WindowProps {
  file: desk.File;
  servers: desk.Server[];
}

function Window({ file, servers }: WindowProps): ReactNode {
  // The old screen stays while the code of the next one loads.
  const route = useDeferredValue(useRoute()[0]);
  const need = useDeferredValue(useNeed()[0]);
  return (
    <div className="flex h-full">
      <Sidebar file={file} servers={servers} />
      <main className="flex min-w-0 flex-1 flex-col">
        {file.error && <FileBanner fault={file.error} hasServers={servers.length > 0} />}
        <Suspense>
          <ErrorBoundary key={route.screen === "server" ? `server ${route.name}` : route.screen}>
            <Screen file={file} servers={servers} route={route} />
          </ErrorBoundary>
        </Suspense>
      </main>
      <Suspense>{need && <NeedDialog key={need.fault.message} need={need} />}</Suspense>
    </div>
  );
}

function Screen({ file, servers, route }: WindowProps & { route: Route }): ReactNode {
  if (route.screen === "add") return <AddServer />;
  if (route.screen === "secrets") return <SecretsScreen />;
  if (route.screen === "file") return <FileScreen file={file} place={route.place} />;
  if (route.screen === "server") {
    const server = servers.find(({ name }) => name === route.name);
    if (server) return <ServerScreen server={server} tab={route.tab ?? "tools"} />;
  }
  if (servers.length) return <Overview servers={servers} />;
  return file.error ? <FileScreen file={file} place={file.error} /> : <Welcome file={file} />;
}
