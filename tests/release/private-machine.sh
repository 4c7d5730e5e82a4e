#!/bin/sh
# Runs a command as root on a private copy of this machine: what it writes to the system's folders is thrown
# away, and it has no network but loopback.
set -eu

if [ "$(id -u)" != 0 ]; then exec sudo env "PATH=$PATH" sh "$0" "$@"; fi
if [ "$1" != --inside ]; then
  layers=$(mktemp -d)
  trap 'rmdir "$layers"' EXIT
  unshare --mount --net --propagation private sh "$0" --inside "$layers" "$@"
  exit
fi

layers=$2
shift 2
mount -t tmpfs layers "$layers"
for folder in etc opt usr var; do
  mkdir "$layers/$folder" "$layers/$folder.work"
  mount -t overlay private -o "lowerdir=/$folder,upperdir=$layers/$folder,workdir=$layers/$folder.work" "/$folder"
done
ip link set lo up
exec "$@"
