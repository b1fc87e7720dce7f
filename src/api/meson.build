# It is never unloaded, since threads keep its error texts and GLib keeps its types.
library = shared_library('mortise', 'batches.c', 'operations.c', 'queries.c', 'robot.c',
  dependencies: ops,
  link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'mortise.map', '-Wl,-z,nodelete'],
  link_depends: 'mortise.map',
  version: '1.0.0',
  install: true,
)

install_headers('mortise.h')

# Programs need nothing but the library, so it is named by hand: meson would list all that it links.
import('pkgconfig').generate(
  name: 'mortise',
  description: 'Builds and exports robots, drives their joints and finds their collisions',
  libraries: ['-L${libdir}', '-lmortise'],
  version: meson.project_version(),
)

libmortise = declare_dependency(link_with: library, include_directories: '.')
