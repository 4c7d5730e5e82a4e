#!/bin/sh
set -e
/opt/plingside/bin/plingside install --system >/dev/null
