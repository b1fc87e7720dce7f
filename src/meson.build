ccd = dependency('ccd', include_type: 'system')
qhull = dependency('qhull_r', include_type: 'system')

# Those that no library tells while it runs. Draco's pkg-config file may have wrong paths.
versions = configuration_data()
versions.set_quoted('MT_CCD_VERSION', ccd.version())
versions.set_quoted('MT_DRACO_VERSION', dependency('draco').version())
versions.set_quoted('MT_QHULL_VERSION', qhull.version())

core_dependencies = [
  ccd,
  qhull,
  cc.find_library('m'),
  cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
  cc.find_library('mujoco', has_headers: 'mujoco/mujoco.h'),
  cpp.find_library('draco', has_headers: 'draco/compression/decode.h'),
  dependency('assimp', include_type: 'system'),
  dependency('dl'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('liblzma', include_type: 'system'),
  dependency('libxml-2.0', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
]

core_sources = []

foreach layer : [
  'base', 'math', 'geometry', 'collision', 'features', 'cad', 'model', 'kinematics', 'edit', 'contact',
  'mating', 'formats', 'reach', 'motion', 'dynamics', 'articulation', 'simplify', 'exercise',
  'planning', 'export', 'document',
]
  subdir(layer)
endforeach

configure_file(output: 'library-versions.h', configuration: versions)

core_library = static_library('mortise-core', core_sources, schema_resources,
  dependencies: core_dependencies,
  include_directories: schema_include,
  link_whole: kernel_libraries,
)

core = declare_dependency(
  link_with: core_library,
  dependencies: core_dependencies,
  include_directories: '.',
)

render_dependencies = [
  core,
  dependency('epoxy', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
]

subdir('render')

render_resources = gnome.compile_resources('render-resources', 'render/shaders.gresource.xml',
  source_dir: 'render',
  c_name: 'mt_render',
)

render = declare_dependency(
  link_with: static_library('mortise-render', render_sources, render_resources,
    dependencies: render_dependencies,
  ),
  dependencies: render_dependencies,
)

share_dependencies = [
  core,
  dependency('gnutls', include_type: 'system'),
  dependency('libsoup-3.0', version: '>= 3.2', include_type: 'system'),
]

subdir('share')

share = declare_dependency(
  link_with: static_library('mortise-share', share_sources, dependencies: share_dependencies),
  dependencies: share_dependencies,
)

subdir('ops')

ops = declare_dependency(
  link_with: static_library('mortise-ops', ops_sources, dependencies: [render, share]),
  dependencies: [render, share],
)

subdir('api')
subdir('cli')

cli = executable('mortise-cli', cli_sources, dependencies: ops, install: true)
programs += cli

# The man page, the completion, the reference and the Python methods are made from this.
operations_table = custom_target('table',
  output: 'commands.json',
  command: [cli, 'commands', '--json'],
  capture: true,
)
make_from_table = [python, files('../build-aux/make-from-table')]

subdir('python/mortise')

if not get_option('editor')
  subdir_done()
endif

subdir('device')

haptics = declare_dependency(
  link_with: static_library('mortise-haptics', haptic_sources, dependencies: core),
  dependencies: core,
)

subdir('immersive')

immersive = declare_dependency(
  link_with: static_library('mortise-immersive', immersive_sources, dependencies: [ops, openxr, x11]),
  dependencies: [ops, openxr, x11],
)

subdir('editor')

gtk = dependency('gtk4', version: '>= 4.8', include_type: 'system')
spnav = dependency('spnav', include_type: 'system')

editor = executable('mortise', editor_sources, device_sources, ui_resources,
  dependencies: [
    immersive,
    haptics,
    gtk,
    spnav,
    dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
  ],
  c_args: [
    '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
    '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    '-DMT_LIBRARY_PREFIX="@0@"'.format(library_prefix),
  ],
  install: true,
)
programs += editor
