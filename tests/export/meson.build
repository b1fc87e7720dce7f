probe = executable('probe', 'probe.c',
  dependencies: [dependency('glib-2.0'), cc.find_library('m'), cc.find_library('mujoco')],
)

# These only print what another parser reads.
add_languages('cpp', native: false)
parser_options = ['cpp_std=c++17', 'optimization=0', 'b_sanitize=none']

urdfdom_probe = executable('urdfdom-probe', 'urdfdom-probe.cpp',
  dependencies: dependency('urdfdom', include_type: 'system'),
  override_options: parser_options,
)

sdformat_probe = executable('sdformat-probe', 'sdformat-probe.cpp',
  dependencies: dependency('sdformat12', include_type: 'system'),
  override_options: parser_options,
)

probe_environment = test_environment + {
  'MORTISE_PROBE': probe.full_path(),
  'MORTISE_SDFORMAT': sdformat_probe.full_path(),
  'MORTISE_URDFDOM': urdfdom_probe.full_path(),
}

# Under the sanitizers, splitting the sample's meshes takes minutes. Smaller robots run that code.
choice = get_option('b_sanitize') == 'none' ? [] : ['-k', 'not sample_rests']

foreach topic : [
  'awkward', 'corpus', 'faults', 'files', 'findings', 'gazebo', 'kept', 'loops', 'mass',
  'round_trip', 'rviz', 'simulation',
]
  test(topic, python,
    args: pytest_arguments + choice + files(f'test_@topic@.py'),
    depends: [cli, probe, sdformat_probe, urdfdom_probe],
    env: probe_environment,
    protocol: 'tap',
    suite: 'export',
    timeout: 300,
  )
endforeach
