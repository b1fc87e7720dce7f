probe = executable('probe', 'probe.c',
  dependencies: [
    dependency('glib-2.0', include_type: 'system'),
    cc.find_library('m'),
    cc.find_library('mujoco'),
  ],
)

probes = [probe]
probe_environment = test_environment + {'MORTISE_PROBE': probe.full_path()}

# These only print what another parser reads. The tests of one that is missing are skipped.
foreach parser, package : {
  'urdfdom': ['urdfdom'],
  'sdformat': ['sdformat', 'sdformat15', 'sdformat14', 'sdformat13', 'sdformat12'],
}
  found = dependency(package,
    include_type: 'system',
    method: 'pkg-config',
    required: get_option('peers'),
  )

  if found.found()
    probes += executable(f'@parser@-probe', f'@parser@-probe.cpp',
      dependencies: found,
      override_options: ['optimization=0', 'b_sanitize=none'],
    )
    probe_environment += {'MORTISE_' + parser.to_upper(): probes[-1].full_path()}
  endif
endforeach

# Under the sanitizers, the sample's pieces and the gears' matrix take minutes. Smaller robots run
# that code.
choice = is_sanitized ? ['-k', 'not (sample_rests or name_resolves and planetary)'] : []

foreach topic : [
  'awkward', 'corpus', 'devices', 'faults', 'files', 'findings', 'gazebo', 'kept', 'loops', 'mass',
  'gazebo_runs', 'mjcf', 'ros', 'round_trip', 'rviz', 'sdf_export', 'simulation', 'usd',
]
  test(topic, python,
    args: pytest_arguments + choice + files(f'test_@topic@.py'),
    depends: [cli] + probes,
    env: probe_environment,
    protocol: 'tap',
    suite: 'export',
    timeout: 300,
  )
endforeach
