#!/bin/sh
# The command line, on Electron's own Node. Link this file into a folder on the PATH.
resources=$(dirname "$(readlink -f "$0")")/..
ELECTRON_RUN_AS_NODE=1 exec "$resources/../MacOS/GLB Scope" "$resources/app.asar/out/node/cli.cjs" "$@"
