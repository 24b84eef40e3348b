import { randomUUID } from "node:crypto";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** Lets CodeMirror add its style sheet, and Vite's dev server its inline script. */
const nonce = randomUUID();

function contentSecurityPolicy(serving: boolean): Plugin {
  const content = [
    "default-src 'none'",
    `script-src 'self'${serving ? ` 'nonce-${nonce}'` : ""}`,
    `style-src 'self' 'nonce-${nonce}'`,
    `connect-src 'self'${serving ? " ws://localhost:*" : ""}`,
    "font-src 'self'",
    "img-src data:",
    "media-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return {
    name: "content-security-policy",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content }, injectTo: "head-prepend" },
    ],
  };
}

export default defineConfig(({ command }) => ({
  plugins: [react(), tailwindcss(), contentSecurityPolicy(command === "serve")],
  html: { cspNonce: nonce },
  // The window's own origin is not the dev server's, so hot reloading needs the host spelled out.
  server: { hmr: { host: "localhost", protocol: "ws" } },
  build: {
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // Each file costs the webview a trip through the backend, so what is needed together is one.
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: "start", tags: ["$initial"], priority: 1 },
            { name: "workbench", test: /features[\\/]server[\\/]ServerScreen/ },
          ],
        },
      },
    },
  },
}));
