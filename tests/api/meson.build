# Built here so that every build checks the example.
sweep_example = executable('sweep', '../../docs/examples/sweep.c', dependencies: libmortise)

test('calls', executable('test-api-calls', 'test-calls.c', dependencies: [libmortise, test_support]),
  env: test_environment,
  protocol: 'tap',
  suite: 'api',
  timeout: 120,
)

# The Python example is run by the install suite: Python cannot load a library built for ASan.
test('library', python,
  args: pytest_arguments + files('test_library.py'),
  depends: [library, sweep_example],
  env: test_environment + {
    'MORTISE_LIBRARY': library.full_path(),
    'MORTISE_SWEEP': sweep_example.full_path(),
  },
  protocol: 'tap',
  suite: 'api',
  timeout: 120,
)
