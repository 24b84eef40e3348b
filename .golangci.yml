version: "2"
run:
  build-tags: [webkit2_41]
linters:
  enable: [bodyclose, errorlint, misspell, nilnesserr, revive, unconvert, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # A test helper that returns the failure which it has checked.
      exclude-functions: [mcpdesk/backend/session.fails]
    misspell:
      ignore-rules: [cancelled, cancelling]
  exclusions:
    presets: [std-error-handling]
    paths: [frontend]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [mcpdesk]
  exclusions:
    paths: [frontend]
