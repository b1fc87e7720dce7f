test_support_arguments = ['-DMT_TESTS_FOLDER="@0@"'.format(meson.project_source_root() / 'tests')]

test_support = declare_dependency(
  link_with: static_library('test-support', 'awkward.c', 'check.c', 'files.c', 'random.c', 'scenes.c',
    'solids.c', 'soups.c',
    c_args: test_support_arguments,
    dependencies: core,
    include_directories: '..',
  ),
  compile_args: test_support_arguments,
  dependencies: core,
  include_directories: '..',
)
