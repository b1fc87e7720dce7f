# shellcheck shell=bash
# The Debian 12 packages that Mortise needs, and the means to install them. To be sourced.
# shellcheck disable=SC2034  # The scripts that source this file use the lists.

build_packages=(
  g++ gcc gettext libc6-dev meson ninja-build pkgconf
  libadwaita-1-dev libassimp-dev libccd-dev libepoxy-dev libglib2.0-dev libgtk-4-dev
  libjson-glib-dev libmeshoptimizer-dev libmujoco-dev libocct-data-exchange-dev
  libpng-dev libqhull-dev libspnav-dev libx11-dev libxml2-dev libxml2-utils
)

# Loaded while the programs run, so that no linker knows of them. The .deb depends on these.
run_packages=(
  adwaita-icon-theme fonts-cantarell librsvg2-common shared-mime-info
  libegl-mesa0 libegl1 libgl1 libgl1-mesa-dri libgles2 libglx-mesa0
)

deb_packages=(binutils dpkg-dev)

test_packages=(
  appstream ccache desktop-file-utils git groff-base locales
  gir1.2-gtk-4.0 python3 python3-gi python3-pil python3-pytest
  at-spi2-core dbus libsdformat-dev liburdfdom-dev liburdfdom-tools xdotool xvfb
)

# clang-tidy 22 skips the system's headers, on which Debian's default version spends half its time.
# It needs the headers of FCL and KDL to read the benchmarks.
lint_packages=(
  clang clang-format clang-tidy-22 flake8 libclang-rt-dev mypy shellcheck
  libfcl-dev liborocos-kdl-dev
)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

is_installed() {
  dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

list_packages() {
  echo "$*" | fold --spaces --width 76 | sed 's/^/  /'
}

# Usage: install_packages PACKAGE...
install_packages() {
  local package missing=() as_root=()

  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing will be installed. Mortise needs what Debian calls:"
    list_packages "${missing[@]}"
    echo "Trying with what is here."
    return 0
  fi

  echo "These packages will be installed, with those that they depend on:"
  list_packages "${missing[@]}"

  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. Install them as root, and run this again." >&2
      return 1
    fi
    as_root=(sudo)
  fi

  # One unreachable source fails the update, though the others may have all that is needed.
  "${as_root[@]}" apt-get update || echo "Going on with the package lists that are here." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}
