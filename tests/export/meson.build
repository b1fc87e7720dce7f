probe = executable('probe', 'probe.c',
  dependencies: [dependency('glib-2.0'), cc.find_library('m'), cc.find_library('mujoco')],
)

# Under the sanitizers, splitting the sample's meshes takes minutes. Smaller robots run that code.
choice = get_option('b_sanitize') == 'none' ? [] : ['-k', 'not sample_rests']

foreach topic : ['awkward', 'corpus', 'faults', 'files', 'findings', 'loops', 'mass', 'simulation']
  test(topic, python,
    args: pytest_arguments + choice + files(f'test_@topic@.py'),
    depends: [cli, probe],
    env: test_environment + {'MORTISE_PROBE': probe.full_path()},
    protocol: 'tap',
    suite: 'export',
    timeout: 300,
  )
endforeach
