true_bounds = shared_module('true-bounds', 'true-bounds.c',
  dependencies: gtk,
  override_options: ['b_sanitize=none'],
)
preloading = gtk.version().version_compare('>= 4.10') ? {'MORTISE_PRELOAD': true_bounds.full_path()} : {}

gui_tests = [
  'sharing',
  'main_job',
  'handling',
  'seeing',
  'colliding',
  'commanding',
  'mating',
  'making',
  'reaching',
  'studying',
  'solids',
  'feeling',
  'immersing',
  'safety',
  'keeping',
  'importing',
  'grouping',
  'finding',
  'vendors',
  'exporting',
  'simplifying',
  'everyone',
  'desktops',
]

foreach topic : gui_tests
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: [programs, true_bounds, mock_dhd, puppet_runtime],
    # GTK and Mesa keep memory to the end.
    env: test_environment + preloading + puppet_environment + {
      'ASAN_OPTIONS': 'detect_leaks=0',
      'G_DEBUG': '',
      'MORTISE': editor.full_path(),
      'MORTISE_MOCK_DHD': meson.project_build_root() / 'tests/device',
    },
    priority: 1,
    protocol: 'tap',
    suite: 'gui',
    timeout: 900,
  )
endforeach

# Old GTK heeds the first variable, and new GTK the second.
add_test_setup('gles', env: {'GDK_DEBUG': 'gl-gles', 'GDK_DISABLE': 'gl-api,glx'})

run_target('pictures',
  command: [python, '-B', files('make_pictures.py'), editor],
  depends: [true_bounds, puppet_runtime],
  env: preloading + puppet_environment,
)
