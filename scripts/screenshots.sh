#!/bin/sh
# Retakes the pictures in docs/images from the built product. Run `make build` first.
# It needs Xvfb and ImageMagick. See tests/panel/screenshots.ts for what each picture shows.
set -eu
cd "$(dirname "$0")/.."
node_modules/.bin/esbuild tests/panel/screenshots.ts --bundle --platform=node --format=esm \
  --packages=external --log-level=warning --outfile=dist/screenshots.mjs
xvfb-run --auto-servernum --server-args="-screen 0 2400x1780x24" node dist/screenshots.mjs
