version: "2"
run:
  build-tags: [webkit2_41, clients]
linters:
  enable: [bodyclose, errorlint, misspell, nilnesserr, revive, unconvert, usestdlibvars, wastedassign]
  settings:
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
