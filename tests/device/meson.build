test('spacenav',
  executable('test-device-spacenav', 'test-spacenav.c', device_sources,
    dependencies: [test_support, spnav],
  ),
  env: test_environment,
  protocol: 'tap',
  suite: 'device',
)
