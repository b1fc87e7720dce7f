kernel_sources = files(
  'along.c',
  'build.c',
  'closest.c',
  'fit.c',
  'near.c',
  'passing.c',
  'path.c',
  'separate.c',
  'split.c',
  'sweep.c',
)

kernel_paths = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernel_paths += {'avx2': ['-mavx2']}
endif

# The loops over three axes must be unrolled. No product may be fused with a sum, which would let
# the paths differ.
kernel_libraries = []
foreach path, arguments : kernel_paths
  kernel_libraries += static_library(f'mortise-kernel-@path@', kernel_sources,
    c_args: [f'-DMT_PATH=@path@', '-ffp-contract=off'] + arguments,
    dependencies: core_dependencies,
    include_directories: '../..',
    override_options: get_option('optimization') == '2' ? ['optimization=3'] : [],
  )
endforeach

core_sources += files('choose.c')
