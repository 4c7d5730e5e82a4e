#!/bin/sh
# Puts golangci-lint in .tools: conda-forge's build where micromamba is at hand, and else compiled, which takes minutes.
set -eu
cd "$(dirname "$0")/.."

# A build can read no later Go than the one that it was made with.
if command -v micromamba >/dev/null &&
  micromamba create --yes --quiet --prefix "$PWD/.tools/linter" --override-channels --channel conda-forge golangci-lint=2.12.2 &&
  .tools/linter/bin/golangci-lint version | grep -q "built with $(go env GOVERSION | cut -d. -f1,2)"; then
  ln -sf linter/bin/golangci-lint .tools/golangci-lint
else
  GOBIN="$PWD/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
fi
