#!/bin/sh
# Usage: ensure-tool.sh DEBIAN_PACKAGE PROGRAM...
# Installs the package if none of the programs is found and that can be done unasked; otherwise gives the command.
set -eu

package=$1
shift
for program; do command -v "$program" >/dev/null && exit 0; done

as_root="sudo "
[ "$(id -u)" = 0 ] && as_root=""
install="${as_root}apt-get update && ${as_root}apt-get install -y --no-install-recommends $package"

if ! command -v apt-get >/dev/null; then
  echo "$1 was not found." >&2
  echo "hint: install it with your package manager; Debian calls it $package" >&2
  exit 1
elif [ -n "$as_root" ] && ! sudo -n true 2>/dev/null; then
  echo "$1 was not found, and installing it needs your password." >&2
  echo "hint: $install" >&2
  exit 1
fi
echo "Installing $package: $install"
DEBIAN_FRONTEND=noninteractive sh -c "$install"
