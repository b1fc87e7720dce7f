core_sources += files('answer.c', 'cache.c', 'process.c', 'reader.c', 'references.c')

if not get_option('cad')
  subdir_done()
endif

# OpenCASCADE has no pkg-config file.
cpp = meson.get_compiler('cpp')
occt_headers = include_directories(get_option('occt_headers'), is_system: true)
occt_libraries = []

foreach name : [
  'TKBRep', 'TKCDF', 'TKG3d', 'TKIGES', 'TKLCAF', 'TKMath', 'TKMesh', 'TKSTEP', 'TKSTEPBase',
  'TKTopAlgo', 'TKXCAF', 'TKXDEIGES', 'TKXDESTEP', 'TKXSBase', 'TKernel',
]
  occt_libraries += cpp.find_library(name)
endforeach

# base/limits.h uses GLib's types.
glib_headers = dependency('glib-2.0', include_type: 'system').partial_dependency(compile_args: true)

# Nearly all of its time is spent in the libraries.
cad_converter = executable('mortise-cad-converter',
  'converter/bodies.cpp',
  'converter/exchange.cpp',
  'converter/load.cpp',
  'converter/losses.cpp',
  'converter/main.cpp',
  'converter/mesh.cpp',
  'converter/pieces.cpp',
  'converter/stand-ins.cpp',
  'converter/tessellation.cpp',
  cpp_args: ['-DOCC_CONVERT_SIGNALS'] + (get_option('b_sanitize') == 'none' ? [] : '-DMT_SANITIZED'),
  dependencies: [occt_libraries, glib_headers],
  include_directories: ['../..', occt_headers],
  override_options: ['cpp_std=c++17', 'optimization=1'],
  install: true,
  install_dir: get_option('libexecdir') / 'mortise',
)
