import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { queries } from "../../api/queries";
import { Unloaded } from "../../ui/FaultView";
import { ServerForm } from "./ServerForm";

export function SettingsTab({ name }: { name: string }): ReactNode {
  const edit = useQuery(queries.edit(name));
  return edit.data ? <ServerForm saved={edit.data} /> : <Unloaded query={edit} />;
}
