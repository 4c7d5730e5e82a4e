#!/bin/sh
# Retakes the pictures in docs/images from the built product: those of the panel, the inspector and packs, or the one named.
# It needs Xvfb and ImageMagick. Run `make build` first.
set -eu
cd "$(dirname "$0")/.."
for part in ${1:-panel inspector packs}; do
  node_modules/.bin/esbuild "tests/$part/screenshots.ts" --bundle --platform=node --format=esm \
    --packages=external --log-level=warning --outfile=dist/screenshots.mjs
  xvfb-run --auto-servernum --server-args="-screen 0 2400x1780x24" node dist/screenshots.mjs
done
