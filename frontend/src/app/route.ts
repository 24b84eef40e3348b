import type { Place } from "../editor/text";
import { useKept } from "./memory";

export type ServerTab = "tools" | "resources" | "prompts" | "health" | "settings";

export type Route =
  | { screen: "overview" | "add" | "secrets" | "history" }
  | { screen: "server"; name: string; tab?: ServerTab }
  | { screen: "file"; place?: Place };

const start: Route = { screen: "overview" };

export function useRoute(): [Route, (route: Route) => void] {
  const [route = start, go] = useKept<Route>("route");
  return [route, go];
}

export function useGo(): (route: Route) => void {
  return useRoute()[1];
}
