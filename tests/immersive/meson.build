test('handling',
  executable('test-handling', 'test-handling.c', dependencies: [simulated_hand, immersive]),
  env: test_environment,
  protocol: 'tap',
  suite: 'immersive',
  timeout: 300,
)

puppet_runtime = []
puppet_environment = {}

if not openxr.found()
  subdir_done()
endif

puppet_runtime = shared_module('puppet-runtime', 'runtime.c', 'runtime-input.c',
  dependencies: [
    cc.find_library('m'),
    dependency('epoxy', include_type: 'system'),
    dependency('glib-2.0', include_type: 'system'),
    openxr.partial_dependency(compile_args: true),
  ],
  gnu_symbol_visibility: 'hidden',
)

configure_file(input: 'runtime.json', output: 'runtime.json', copy: true)
puppet_environment = {'XR_RUNTIME_JSON': meson.current_build_dir() / 'runtime.json'}

# Khronos's own layer refuses each call that breaks a rule of the specification. Mesa leaks.
test('headset',
  executable('test-headset', 'test-headset.c', 'theatre.c', dependencies: [simulated_hand, immersive]),
  depends: puppet_runtime,
  env: test_environment + puppet_environment + {
    'ASAN_OPTIONS': 'detect_leaks=0',
    'XR_CORE_VALIDATION_EXPORT_TYPE': 'text',
    'XR_CORE_VALIDATION_FILE_NAME': '/dev/stderr',
    'XR_ENABLE_API_LAYERS': 'XR_APILAYER_LUNARG_core_validation',
  },
  protocol: 'tap',
  suite: 'immersive',
  timeout: 300,
)

if not is_sanitized
  benchmark('headset',
    executable('bench-headset', '../bench/headset.c', 'theatre.c', dependencies: [test_support, immersive]),
    depends: puppet_runtime,
    env: puppet_environment,
    timeout: 300,
    verbose: true,
  )
endif
