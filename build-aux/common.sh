# shellcheck shell=bash
# What the scripts of this folder share. To be sourced.

top=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$(realpath --canonicalize-missing "${MORTISE_BUILD_DIR:-$top/_build}")

# shellcheck source=build-aux/packages.sh
. "$top/build-aux/packages.sh"

# Answers --help with the comment at the top of the calling script.
offer_help() {
  if [[ ${1-} == -h || ${1-} == --help ]]; then
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
    exit 0
  fi
}

# Sets the build folder up, unless it is set up already.
configure() {
  [[ -f $build/build.ninja ]] || meson setup "$build" "$top"
}
