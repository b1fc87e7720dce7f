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
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'MORTISE_CLI': cli.full_path(),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
}

subdir('support')

c_tests = [
  'base/file',
  'base/formula',
  'base/json',
  'base/number',
  'base/progress',
  'base/quantity',
  'math/transform',
  'geometry/mass',
  'geometry/convex-decomposition',
  'geometry/polygon',
  'geometry/polytope',
  'geometry/primitive',
  'geometry/shading',
  'collision/awkward',
  'collision/contact',
  'collision/convex',
  'collision/depth',
  'collision/pair',
  'collision/query',
  'collision/tree',
  'features/axis',
  'features/features',
  'edit/copy',
  'model/coupling',
  'edit/part',
  'model/groups',
  'model/pick',
  'model/poses',
  'model/properties',
  'kinematics/kinematic-tree',
  'contact/collision-checker',
  'contact/contacts',
  'contact/design',
  'mating/centre',
  'edit/drag',
  'edit/layout',
  'mating/probe',
  'motion/collide-and-slide',
  'formats/csv',
  'formats/robots',
  'formats/vrml',
  'formats/xml',
  'document/bundle',
  'document/history',
  'document/load',
  'export/readiness',
  'document/saving',
  'reach/ik',
  'planning/walls',
  'dynamics/simulation',
  'ops/scripts',
  'render/camera',
  'render/gizmo',
  'render/view',
]

foreach name : c_tests
  folder = name.split('/')[0]
  topic = name.split('/')[1]
  program = executable(f'test-@folder@-@topic@', f'@folder@/test-@topic@.c',
    dependencies: folder in ['document', 'ops', 'render'] ? [test_support, ops] : test_support,
  )
  test(topic, program,
    env: test_environment,
    protocol: 'tap',
    suite: folder,
    timeout: 120,
  )

  if folder == 'collision'
    test(f'@topic@-portable', program,
      env: test_environment + {'MORTISE_PORTABLE': '1'},
      protocol: 'tap',
      suite: folder,
      timeout: 120,
    )
  endif
endforeach

cli_tests = [
  'articulate',
  'articulate_corpus',
  'assembling',
  'bad_input',
  'bodies',
  'check',
  'coupling',
  'dh',
  'draco',
  'editing',
  'features',
  'files',
  'gears',
  'include',
  'inside',
  'jt',
  'keeping',
  'links',
  'loops',
  'mating',
  'motion',
  'moving',
  'openhrp',
  'ordinary_files',
  'parts',
  'pieces',
  'plan',
  'planning',
  'posed',
  'poses',
  'reach',
  'rh2',
  'sdf',
  'simplify',
  'simulating',
  'solutions',
  'torque',
  'update',
  'urdf',
  'urdf_bad',
  'urdf_corpus',
  'urdf_meshes',
  'usage',
  'verdicts',
  'vrml',
  'workspace',
  'xacro',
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

# Mesa and fontconfig leak, so a program that draws cannot be checked for leaks.
foreach name, topic : {'pictures': 'render', 'figures': 'figures', 'stereo': 'stereo'}
  test(name, python,
    args: pytest_arguments + files(f'cli/test_@topic@.py'),
    depends: cli,
    env: test_environment + {'ASAN_OPTIONS': 'detect_leaks=0'},
    protocol: 'tap',
    suite: 'render',
    timeout: 300,
  )
endforeach

subdir('api')
subdir('share')
subdir('bench')
subdir('cad')
subdir('export')
subdir('fuzz')
subdir('models')
subdir('po')

if get_option('editor')
  subdir('device')
  subdir('immersive')
  subdir('gui')
  subdir('install')
endif

subdir('python')
