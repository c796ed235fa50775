#!/bin/sh
# Starts the service in a session of its own, as an init script does. With --wait it stays, and
# passes a stop signal on.
[ "$1" = --wait ] && stay=yes && shift
"$1" -c 'import os, sys; os.setsid(); os.execv(sys.argv[1], sys.argv[1:])' "$@" &
daemon=$!
if [ "$stay" ]; then
  trap 'kill "$daemon"; wait "$daemon"; exit' TERM
  wait "$daemon"
fi
