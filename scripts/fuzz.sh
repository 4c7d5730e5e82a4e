#!/bin/sh
# Runs every fuzz target for FUZZTIME. Go saves a failing input under testdata/, where it stays as a test.
set -eu
git grep "^func Fuzz" -- "*_test.go" | while IFS=" (" read -r file target _; do
  echo "$target"
  go test "./$(dirname "${file%%:*}")" -run '^$' -fuzz "^$target\$" -fuzztime "${FUZZTIME:-30s}" -fuzzminimizetime 2s
done
