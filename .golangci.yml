version: "2"
linters:
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    staticcheck:
      # Errors that reach the person are whole sentences.
      checks: [all, -ST1005]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [plingside]
