# shellcheck shell=bash
# What the scripts of this folder share. To be sourced.

top=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
build=$(realpath --canonicalize-missing "${MORTISE_BUILD_DIR:-$top/_build}")

# shellcheck source=build-aux/packages.sh
. "$top/build-aux/packages.sh"
# shellcheck source=build-aux/environment.sh
. "$top/build-aux/environment.sh"

# Answers --help with the comment at the top of the calling script.
offer_help() {
  if [[ ${1-} == -h || ${1-} == --help ]]; then
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
    exit 0
  fi
}

# Usage: version_of BUILD-FOLDER
version_of() {
  meson introspect "$1" --projectinfo | python3 -c 'import json; print(json.load(open(0))["version"])'
}

# "system", or the folder of an environment.
libraries_of_build() {
  cat "$build/libraries" 2>/dev/null || echo system
}

explain_needs() {
  echo "Put pixi, micromamba or conda on the PATH, and run this again: it needs no root then."
  echo "Or install what Debian calls:"
  show_packages "$@"
}

provide_environment() {
  make_environment || { echo "This needs pixi, micromamba or conda on the PATH." >&2 && exit 1; }
  enter_environment
}

# Usage: provide PACKAGE... Gets these from apt, or else enters an environment that has their like.
# MORTISE_PACKAGES may leave only one way open: apt, conda, or none to install nothing.
provide() {
  local missing

  mapfile -t missing < <(list_missing "$@")
  case ${MORTISE_PACKAGES-} in
    none) ;;
    apt) install_with_apt "$@" ;;
    conda) provide_environment ;;
    '')
      # A build that has begun in the environment stays there.
      if ((${#missing[@]} == 0)) && [[ $(libraries_of_build) != "$environment" ]]; then return; fi
      if ! has_environment && install_with_apt "$@"; then return; fi
      make_environment && enter_environment && return

      explain_needs "${missing[@]}"
      command -v meson >/dev/null || exit 1
      echo "Trying with what is here."
      ;;
    *) echo "MORTISE_PACKAGES must be apt, conda or none." >&2 && exit 2 ;;
  esac
}

# Sets the build folder up, unless that is done, and with the libraries that are provided now.
configure() {
  local libraries=system

  [[ ${MORTISE_PACKAGES-} != conda ]] || libraries=$environment

  if [[ ! -f $build/build.ninja ]]; then
    meson setup "$build" "$top"
  elif [[ $(libraries_of_build) != "$libraries" ]]; then
    meson setup --wipe "$build" "$top"
  fi
  echo "$libraries" >"$build/libraries"
}
