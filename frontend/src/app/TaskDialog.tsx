import { lazy, type ReactNode, Suspense } from "react";
import type { desk } from "../api/backend";
import { useTask } from "./task";

const ImportDialog = lazy(() => import("../features/import/ImportDialog"));
const InstallDialog = lazy(() => import("../features/clients/InstallDialog"));
const SweepDialog = lazy(() => import("../features/sweep/SweepDialog"));

export function TaskDialog({ servers }: { servers: desk.Server[] }): ReactNode {
  const [task, setTask] = useTask();
  const close = () => setTask(undefined);
  return (
    <Suspense>
      {task?.kind === "import" && <ImportDialog host={task.host} file={task.file} onClose={close} />}
      {task?.kind === "install" && (
        <InstallDialog {...task} inFile={servers.some(({ name }) => name === task.server)} onClose={close} />
      )}
      {task?.kind === "sweep" && <SweepDialog client={task.client} onClose={close} />}
    </Suspense>
  );
}
