import { CSPProvider } from "@base-ui/react/csp-provider";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { createCache } from "./api/cache";
import { App } from "./app/App";
import { ErrorBoundary } from "./app/ErrorBoundary";
import "./locales/i18n";
import "./styles.css";
import { styleNonce } from "./ui/styleNonce";
import { Toasts } from "./ui/Toasts";

createRoot(document.getElementById("root") as HTMLElement).render(
  <CSPProvider nonce={styleNonce}>
    <QueryClientProvider client={createCache()}>
      <Toasts>
        <ErrorBoundary>
          <App />
        </ErrorBoundary>
      </Toasts>
    </QueryClientProvider>
  </CSPProvider>,
);
