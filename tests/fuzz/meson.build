test('findings',
  executable('test-fuzz-findings', 'test-findings.c', 'exercise.c', dependencies: test_support),
  env: test_environment,
  protocol: 'tap',
  suite: 'fuzz',
  timeout: 120,
)

# The fuzzer is blind unless the core reports its coverage.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  executable('fuzzer', 'fuzzer.c', 'exercise.c', 'lab.c',
    dependencies: [test_support, ops],
    link_args: '-fsanitize=fuzzer',
  )
endif
