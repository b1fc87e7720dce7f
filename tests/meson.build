# The system's Python, which has the distribution's pytest, comes before any other on the path.
python = find_program('/usr/bin/python3', 'python3')

# With pytest's own report off, standard output holds only the TAP that conftest.py writes.
pytest_arguments = [
  '-B', '-m', 'pytest', '--tap',
  '-p', 'no:terminal',
  '-p', 'no:cacheprovider',
  '-c', meson.current_source_dir() / 'pytest.ini',
]

test_environment = {
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'MORTISE_CLI': cli.full_path(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

subdir('support')

c_tests = [
  'base/file',
  'base/number',
  'math/transform',
  'geometry/polygon',
  'geometry/polytope',
  'geometry/primitive',
  'collision/contact',
  'collision/convex',
  'collision/pair',
  'collision/query',
  'model/edit',
  'analysis/contacts',
  'analysis/pick',
  'assembly/probe',
  'formats/vrml',
  'formats/xml',
]

foreach name : c_tests
  folder = name.split('/')[0]
  topic = name.split('/')[1]
  test(topic,
    executable(f'test-@folder@-@topic@', f'@folder@/test-@topic@.c', dependencies: test_support),
    env: test_environment,
    protocol: 'tap',
    suite: folder,
    timeout: 120,
  )
endforeach

benchmark('probe', executable('bench-probe', 'bench/probe.c', dependencies: test_support),
  timeout: 300,
  verbose: true,
)

cli_tests = [
  'assembling',
  'bad_input',
  'files',
  'parts',
  'rh2',
  'usage',
]

foreach topic : cli_tests
  test(topic, python,
    args: pytest_arguments + files(f'cli/test_@topic@.py'),
    depends: cli,
    env: test_environment,
    protocol: 'tap',
    suite: 'cli',
    timeout: 300,
  )
endforeach
subdir('models')
