# All that builds, runs and tests Mortise, but for the graphics driver. The libraries whose
# interfaces often change are held to the series that the tests have passed with.
name: mortise
channels:
  - conda-forge
dependencies:
  # Tools. With this C library, what is built here starts on older systems.
  - binutils
  - ccache
  - gcc
  - gettext
  - gxx
  - markdown-it-py
  - meson
  - ninja
  - patchelf
  - pkg-config
  - sysroot_linux-64=2.28
  - xz

  # Libraries
  - assimp=6
  - draco
  - epoxy
  - gdk-pixbuf
  - giflib
  - glib
  - glib-networking
  - gnutls
  - gtk4
  - json-glib
  - libadwaita
  - libccd-double
  - libmujoco=3.12
  - libsoup
  - libspnav
  - libxml2-devel
  - meshoptimizer
  - occt=8.0.*=novtk*
  - pango
  - qhull
  - yaml

  # Named by the headers or the pkg-config files of those
  - expat
  - libegl-devel
  - libgl-devel
  - liblzma-devel
  - xorg-xorgproto
  - zlib

  # Loaded while the editor runs
  - adwaita-icon-theme
  - font-ttf-dejavu-sans-mono
  - libgles

  # For the Python package
  - numpy

  # Tests
  - appstream
  - at-spi2-core
  - dbus
  - git
  - groff
  - libsdformat
  - pillow
  - pip
  - pygobject
  - pytest
  - pyyaml
  - urdfdom
  - xdotool
  - xorg-xvfb-server
