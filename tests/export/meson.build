probe = executable('probe', 'probe.c',
  dependencies: [dependency('glib-2.0'), cc.find_library('m'), cc.find_library('mujoco')],
)

foreach topic : ['awkward', 'corpus', 'faults', 'files', 'mass', 'simulation']
  test(topic, python,
    args: pytest_arguments + files(f'test_@topic@.py'),
    depends: [cli, probe],
    env: test_environment + {'MORTISE_PROBE': probe.full_path()},
    protocol: 'tap',
    suite: 'export',
    timeout: 300,
  )
endforeach
