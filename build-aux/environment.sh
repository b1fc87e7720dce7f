# shellcheck shell=bash
# The environment of conda-forge's packages, for systems on which apt cannot help. To be sourced.

recipe=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")/environment.yml

# Not in the checkout, whose path may hold a space, as that of an environment must not. pixi keeps an
# environment below its manifest, so the other tools are sent to the same place.
workspace=${XDG_CACHE_HOME:-${HOME-}/.cache}/mortise/environments/$(cksum <"$recipe" | cut -d ' ' -f 1)
environment=$workspace/.pixi/envs/default

has_environment() {
  [[ -f $workspace/complete ]]
}

find_conda_tool() {
  local tool

  for tool in pixi micromamba mamba conda; do
    command -v "$tool" >/dev/null && echo "$tool" && return
  done
  return 1
}

# Usage: create_with TOOL. The channels of the user's own settings are kept out. conda can be told so
# only if it is given the packages themselves: "nodefaults" in the recipe is a channel to some tools.
create_with() {
  local packages

  if [[ $1 == pixi ]]; then
    pixi init --import "$recipe" "$workspace" && pixi install --manifest-path "$workspace/pixi.toml"
  else
    mapfile -t packages < <(sed -n '/^dependencies:/,$ s/^  - //p' "$recipe")
    "$1" create --yes --quiet --override-channels --channel conda-forge --prefix "$environment" \
      "${packages[@]}"
  fi
}

# Fails if there is no tool to make it with. Ends the script if the tool fails.
make_environment() {
  local tool

  has_environment && return
  tool=$(find_conda_tool) || return

  if [[ $workspace == *[[:space:]]* ]]; then
    echo "An environment cannot have a space in its path, as $workspace has." >&2
    echo "Set XDG_CACHE_HOME to another folder." >&2
    exit 1
  fi

  echo "Making an environment of conda-forge's packages with $tool. It takes 2 GB, in"
  echo "  $workspace"
  mkdir -p "$(dirname "$workspace")"
  (
    flock 9
    has_environment && exit
    rm -rf "$workspace"

    # Whatever this system has, no package may ask for a newer C library than the bundle does.
    CONDA_OVERRIDE_GLIBC=2.28 create_with "$tool" &&
      "$environment/bin/glib-compile-schemas" "$environment/share/glib-2.0/schemas" &&
      touch "$workspace/complete"
  ) 9>"$workspace.lock" || exit
}

# What ROS or another environment has set would mix other libraries in.
enter_environment() {
  unset CC CXX CFLAGS CPPFLAGS CXXFLAGS LDFLAGS PKG_CONFIG_PATH PYTHONHOME PYTHONPATH
  export PATH=$environment/bin:$PATH PYTHONNOUSERSITE=1 MORTISE_PACKAGES=conda
}
