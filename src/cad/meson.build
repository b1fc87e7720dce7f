core_sources += files(
  'answer.c',
  'build.c',
  'csg.c',
  'job.c',
  'process.c',
)

if not get_option('cad')
  subdir_done()
endif

# base/limits.h uses GLib's types.
glib = dependency('glib-2.0', include_type: 'system')

# OpenCASCADE has no pkg-config file. Unless told, its headers are taken to lie beside GLib's.
occt_headers = get_option('occt_headers')
if occt_headers == ''
  occt_headers = library_prefix / 'include' / 'opencascade'
endif

occt_arguments = ['-isystem', occt_headers]
cpp.has_header('Standard_Version.hxx', args: occt_arguments, required: true)
occt_version = cpp.get_define('OCC_VERSION_COMPLETE',
  args: occt_arguments,
  prefix: '#include <Standard_Version.hxx>',
).strip('"')
versions.set_quoted('MT_OCCT_VERSION', occt_version)

# Version 7.8 gave each format one library.
if occt_version.version_compare('>= 7.8')
  occt_formats = ['TKDEIGES', 'TKDESTEP']
else
  occt_formats = ['TKIGES', 'TKSTEP', 'TKSTEPBase', 'TKXDEIGES', 'TKXDESTEP']
endif

occt_libraries = []
foreach name : occt_formats + [
  'TKBO', 'TKBRep', 'TKCDF', 'TKFillet', 'TKG2d', 'TKG3d', 'TKGeomBase', 'TKLCAF', 'TKMath', 'TKMesh', 'TKPrim',
  'TKShHealing', 'TKTopAlgo', 'TKXCAF', 'TKXSBase', 'TKernel',
]
  occt_libraries += cpp.find_library(name)
endforeach

# Nearly all of its time is spent in the libraries.
cad_converter = executable('mortise-cad-converter',
  'converter/answer.cpp',
  'converter/blends.cpp',
  'converter/bodies.cpp',
  'converter/booleans.cpp',
  'converter/delaunay.cpp',
  'converter/exchange.cpp',
  'converter/facets.cpp',
  'converter/flats.cpp',
  'converter/imports.cpp',
  'converter/job.cpp',
  'converter/load.cpp',
  'converter/losses.cpp',
  'converter/main.cpp',
  'converter/mesh.cpp',
  'converter/pieces.cpp',
  'converter/primitives.cpp',
  'converter/seams.cpp',
  'converter/stand-ins.cpp',
  'converter/tasks.cpp',
  'converter/tessellation.cpp',
  cpp_args: [occt_arguments, '-DOCC_CONVERT_SIGNALS', is_sanitized ? '-DMT_SANITIZED' : []],
  dependencies: [occt_libraries, glib.partial_dependency(compile_args: true)],
  include_directories: '..',
  override_options: ['optimization=1'],
  install: true,
  install_dir: get_option('libexecdir') / 'mortise',
)
programs += cad_converter
