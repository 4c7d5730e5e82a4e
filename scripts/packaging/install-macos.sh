#!/bin/sh
# Installs or upgrades Plingside @RELEASE@ for every user of a Mac. It asks nothing, and must run as root.
# Usage: install-macos.sh [SOURCE [EXTENSION_ID]]
#   SOURCE is the folder or the https address that holds the release's archives; by default, this script's folder.
set -eu

# Jamf puts three arguments of its own first.
if [ "${1:-}" = / ]; then shift 3; fi
source=${1:-$(dirname "$0")}

case $(uname -m) in
arm64) arch=arm64 wanted=@ARM64@ ;;
*) arch=amd64 wanted=@AMD64@ ;;
esac
name=plingside-@RELEASE@-darwin-$arch
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

case $source in
https://*) curl --fail --silent --show-error --location --output "$scratch/archive" "${source%/}/$name.tar.gz" ;;
*) cp "$source/$name.tar.gz" "$scratch/archive" ;;
esac
if [ "$(shasum -a 256 <"$scratch/archive" | cut -c1-64)" != "$wanted" ]; then
  echo "$name.tar.gz is not the archive that this script was built with. Nothing was installed." >&2
  exit 1
fi
tar -xzf "$scratch/archive" -C "$scratch"
"$scratch/$name/plingside" install --system --extension-id="${2:-}" >/dev/null
install -m 644 "$scratch/$name/THIRD-PARTY-LICENSES.txt" "/Library/Application Support/Plingside/"
