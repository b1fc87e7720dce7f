# shellcheck shell=bash
# The packages that Mortise needs of Debian and its kin, and the means to install them with apt. To
# be sourced. Each is written as in a Depends field: with its least version, or its other names.
# shellcheck disable=SC2034  # The scripts that source this file use the lists.

build_packages=(
  g++ gcc gettext libc6-dev 'meson (>= 1.0)' ninja-build 'pkgconf | pkg-config' python3-markdown-it
  'libadwaita-1-dev (>= 1.2)' libassimp-dev libccd-dev libdraco-dev libepoxy-dev
  'libglib2.0-dev (>= 2.74)' 'libgtk-4-dev (>= 4.8)' libjson-glib-dev libmeshoptimizer-dev
  libmujoco-dev 'libocct-data-exchange-dev (>= 7.6)' libpango1.0-dev libqhull-dev
  'libspnav-dev (>= 1.0)' libx11-dev libxml2-dev libxml2-utils libyaml-dev libgdk-pixbuf-2.0-dev
  libgif-dev libgnutls28-dev liblzma-dev 'libsoup-3.0-dev (>= 3.2)' libopenxr-dev
)

# Loaded while the programs run, so that no linker knows of them. The .deb depends on these.
run_packages=(
  adwaita-icon-theme 'fonts-cantarell | fonts-adwaita-sans' librsvg2-common shared-mime-info
  libegl-mesa0 libegl1 libgl1 libgl1-mesa-dri libgles2 libglx-mesa0 python3-numpy
  glib-networking
)

deb_packages=(binutils dpkg-dev)

test_packages=(
  appstream ccache desktop-file-utils draco git groff-base locales
  gir1.2-gtk-4.0 python3 python3-gi python3-pil python3-pip python3-pytest python3-yaml
  at-spi2-core dbus liburdfdom-dev liburdfdom-tools openxr-layer-corevalidation weston xdotool xvfb
)

# For the tests too, but not every release has them: Debian 13 has no libsdformat.
peer_packages=(ament-cmake cmake libsdformat-dev)

# clang-tidy 22 skips the system's headers, on which Debian's default version spends half its time.
# It needs the headers of FCL, OMPL and KDL to read the benchmarks.
lint_packages=(
  clang clang-format clang-tidy-22 flake8 libclang-rt-dev mypy shellcheck
  libfcl-dev libompl-dev liborocos-kdl-dev
)

is_installed() {
  local choices choice name relation least state version

  IFS='|' read -ra choices <<<"${1//[()]/}"
  for choice in "${choices[@]}"; do
    read -r name relation least <<<"$choice"
    while read -r state version; do
      [[ $state == installed ]] || continue
      if [[ -z $relation ]] || dpkg --compare-versions "$version" "$relation" "$least"; then
        return 0
      fi
    done < <(dpkg-query --show --showformat '${db:Status-Status} ${Version}\n' "$name" 2>/dev/null)
  done
  return 1
}

# Usage: list_missing PACKAGE... One on each line.
list_missing() {
  local package

  for package in "$@"; do
    is_installed "$package" || echo "$package"
  done
}

# Usage: list_offered NAME... Those that this release has, one on each line.
list_offered() {
  local name

  for name in "$@"; do
    if apt_offers "$name"; then echo "$name"; fi
  done
}

show_packages() {
  printf '%s, ' "$@" | sed 's/, $/\n/' | fold --spaces --width 76 | sed 's/^/  /; s/ $//'
}

apt_offers() {
  apt-get satisfy --simulate --no-remove --no-install-recommends "$@" >/dev/null 2>&1
}

# Only those whom sudo is likely to serve are asked for a password: it reports the others.
can_be_root() {
  (($(id -u) == 0)) || sudo --non-interactive true 2>/dev/null ||
    { id --groups --name | grep -qwE 'sudo|admin|wheel' && sudo --validate 2>/dev/null; }
}

as_root() {
  if (($(id -u) == 0)); then "$@"; else sudo "$@"; fi
}

# Usage: install_with_apt PACKAGE... Says why, and fails, if apt cannot supply them here. Ends the
# script if it could, and something else goes wrong.
install_with_apt() {
  local missing

  mapfile -t missing < <(list_missing "$@")
  ((${#missing[@]})) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt."
    return 1
  fi

  echo "These packages are missing:"
  show_packages "${missing[@]}"
  if ! can_be_root; then
    echo "Only root can install them."
    return 1
  fi

  # One unreachable source fails the update, though the others may have all that is needed.
  as_root apt-get update || echo "Going on with the package lists that are here."
  if ! apt_offers "${missing[@]}"; then
    echo "apt cannot supply them all on this system."
    return 1
  fi

  echo "Installing them, with those that they depend on."
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get satisfy --yes --no-remove --no-install-recommends "${missing[@]}" || exit
}
