test('spacenav',
  executable('test-device-spacenav', 'test-spacenav.c', device_sources,
    dependencies: [test_support, spnav],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'device',
)

simulated_hand = declare_dependency(sources: files('hand.c'), dependencies: [test_support, haptics])

test('feel', executable('test-device-feel', 'test-feel.c', dependencies: simulated_hand),
  env: test_environment,
  protocol: 'tap',
  suite: 'device',
  timeout: 300,
)

mock_dhd = shared_library('dhd', 'mock-dhd.c',
  dependencies: [dependency('glib-2.0', include_type: 'system'), meson.get_compiler('c').find_library('m')],
  include_directories: '..',
  soversion: 3,
)

test('haptic-loop',
  executable('test-device-haptic-loop', 'test-haptic-loop.c', dependencies: [test_support, haptics]),
  depends: mock_dhd,
  env: test_environment + {'LD_LIBRARY_PATH': meson.current_build_dir()},
  protocol: 'tap',
  suite: 'device',
  timeout: 300,
)

if not is_sanitized
  benchmark('forces', executable('bench-forces', '../bench/forces.c', dependencies: simulated_hand),
    timeout: 300,
    verbose: true,
  )
endif
