#!/usr/bin/env bash
# Usage: trial.sh TRIAL
#
# What the user does on a system of build-aux/try-systems. If all goes well, results/passed says so.
set -euxo pipefail

results=$HOME/results

# In seconds, for installing and building too.
PATIENCE=3600

# Usage: see_the_sample COMMAND... The editor must draw meshes, and still run after that.
see_the_sample() {
  local log=$results/editor.log server editor display

  exec {display}< <(exec Xvfb -displayfd 1 -nolisten tcp -screen 0 1400x900x24 -fbdir "$results")
  server=$!
  read -r display <&"$display"

  DISPLAY=:$display G_MESSAGES_DEBUG=mortise "$@" &>"$log" </dev/null &
  editor=$!
  trap 'kill "$editor" "$server"' EXIT

  set +x
  until grep -qsE ' [1-9][0-9]+ meshes uploaded' "$log"; do
    if ! kill -0 "$editor" || ((SECONDS > PATIENCE)) || grep -s 'needs OpenGL' "$log"; then exit 1; fi
    sleep 1
  done
  set -x

  sleep 5
  cp "$results/Xvfb_screen0" "$results/screen.xwd"

  # A window that has stayed black packs to nearly nothing.
  (($(gzip <"$results/screen.xwd" | wc --bytes) > 50000))

  kill "$editor"
  kill "$server"
  trap - EXIT
  if grep -E 'CRITICAL|mortise-WARNING' "$log"; then return 1; fi
}

follow_the_readme() {
  cd mortise
  see_the_sample build-aux/run

  trap 'cp _build/meson-logs/testlog.txt "$results"' EXIT
  { build-aux/test; } &>"$results/tests.log"
  echo "the sample opens; $(tail -n 1 "$results/tests.log")" >"$results/passed"
}

use_the_bundle() {
  local bundle="$HOME/my programs/Mortise für alle"
  local cli=$bundle/bin/mortise-cli

  mkdir -p "$bundle"
  tar --extract --file ./*.tar.xz --directory "$bundle" --strip-components 1
  see_the_sample "$bundle/mortise" "$bundle/share/mortise/models/service-robot/service-robot.xml"

  "$cli" new robot.xml
  "$cli" add robot.xml ./*.step
  mkdir urdf
  "$cli" convert robot.xml urdf/robot.urdf
  "$cli" render urdf/robot.urdf -o "$results/robot.png"
  grep '<mesh filename=' urdf/robot.urdf
  "$cli" workspace "$bundle/share/mortise/models/planar-arm/planar-arm.xml" tip --slice z \
    -o "$results/slice.png" 2>"$results/slice.log"
  if grep . "$results/slice.log"; then return 1; fi
  echo "the sample opens, a STEP file becomes a URDF, and a figure is drawn" >"$results/passed"
}

if [[ $1 != apt ]] && dpkg-query --show | grep -E '^(gcc|python3|[^[:space:]]*-dev)[:[:space:]]'; then
  echo "This system is not bare."
  exit 1
fi

case $1 in
  apt) follow_the_readme ;;
  conda) PATH=$HOME/bin:$PATH MAMBA_SSL_VERIFY=$HOME/ca-certificates.crt follow_the_readme ;;
  bundle) use_the_bundle ;;
esac
