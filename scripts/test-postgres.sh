#!/bin/sh
# A throwaway PostgreSQL server on loopback, for tests and benchmarks.
# Usage: test-postgres.sh installed | create | start FOLDER PORT | crash FOLDER | remove FOLDER
set -eu

# Debian keeps the server's programs off the path.
for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
if ! command -v initdb >/dev/null; then
  echo "PostgreSQL was not found. Run \`make postgres\`." >&2
  exit 1
fi

# The server refuses to run as root.
run() {
  if [ "$(id -u)" = 0 ]; then setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$@"; else "$@"; fi
}

cd /
case $1 in
create)
  folder=$(run mktemp -d /tmp/plingside-postgres.XXXXXX)
  run initdb --pgdata "$folder" --username plingside --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
  echo "$folder"
  ;;
start)
  run pg_ctl start --silent --wait --pgdata "$2" --log "$2/log" --options "-p $3 -h 127.0.0.1 -c unix_socket_directories=" >/dev/null
  ;;
crash)
  run pg_ctl stop --silent --pgdata "$2" --mode immediate
  ;;
remove)
  [ ! -f "$2/postmaster.pid" ] || run pg_ctl stop --silent --pgdata "$2" --mode immediate
  rm -rf "$2"
  ;;
esac
