version: "2"
run:
  build-tags: [webkit2_41, clients]
linters:
  enable: [bodyclose, depguard, errorlint, misspell, nilnesserr, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    depguard:
      rules:
        core:
          files: ["**/backend/**", "**/cmd/**"]
          deny: [{ pkg: github.com/wailsapp, desc: only the root imports Wails }]
        below-the-desk:
          files: ["**/backend/**", "!**/backend/cli/**", "!**/backend/desk/**"]
          deny:
            - { pkg: mcpdesk/backend/desk, desc: imports point one way }
            - { pkg: mcpdesk/backend/cli, desc: imports point one way }
    misspell:
      ignore-rules: [cancelled, cancelling]
  exclusions:
    presets: [std-error-handling]
    paths: [frontend]
    rules:
      # This test helper returns the failure that it has checked.
      - linters: [errcheck]
        path: backend/session/.*_test\.go
        source: '^\s*fails\('
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [mcpdesk]
  exclusions:
    paths: [frontend]
