#!/bin/sh
# Not in an upgrade, which keeps the organisation's extension id. dpkg says "remove", and rpm how many stay.
set -e
case "$1" in remove | 0) /opt/plingside/bin/plingside uninstall --system >/dev/null ;; esac
