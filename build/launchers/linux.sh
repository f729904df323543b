#!/bin/sh
# Commands run on Electron's own Node, which starts fast and needs no display. A window is started directly.
here=$(dirname "$(readlink -f "$0")")

sandbox=
# Chromium refuses to start its sandbox as root. An AppImage puts this switch first where the system has none.
[ "$(id -u)" = 0 ] && sandbox=--no-sandbox
[ "$1" = --no-sandbox ] && sandbox=$1 && shift

# A command is a word with no dot or slash. So is a mistyped one, and the command line answers that too.
is_for_window() {
  [ -n "$DISPLAY$WAYLAND_DISPLAY" ] || return 1
  for argument; do
    case $argument in
      -h | --help | -V | --version) return 1 ;;
      -*) ;;
      *[./]*) return 0 ;;
      *) return 1 ;;
    esac
  done
}

if is_for_window "$@"; then
  unset ELECTRON_RUN_AS_NODE
  exec "$here/glbscope-bin" $sandbox "$@"
fi
# Electron would warn on every run that its fuses rule this out.
unset NODE_OPTIONS
ELECTRON_RUN_AS_NODE=1 GLBSCOPE_NO_SANDBOX=$sandbox exec "$here/glbscope-bin" "$here/resources/app.asar/out/node/cli.cjs" "$@"
