# Times mean nothing under the sanitizers.
if is_sanitized
  subdir_done()
endif

benchmark('probe', executable('bench-probe', 'probe.c', dependencies: test_support),
  timeout: 300,
  verbose: true,
)

benchmark('features', executable('bench-features', 'features.c', dependencies: test_support),
  timeout: 300,
  verbose: true,
)

benchmark('features-edit',
  executable('bench-features-edit', 'features-edit.c', dependencies: [test_support, ops]),
  timeout: 600,
  verbose: true,
)

benchmark('drag', executable('bench-drag', 'drag.c', dependencies: [test_support, render]),
  timeout: 300,
  verbose: true,
)

benchmark('export', executable('bench-export', 'export.c', 'cost.c', dependencies: test_support),
  args: cli,
  timeout: 300,
  verbose: true,
)

benchmark('vrml', executable('bench-vrml', 'vrml.c', 'cost.c', dependencies: test_support),
  args: cli,
  timeout: 300,
  verbose: true,
)

benchmark('lab', executable('bench-lab', 'lab.c', dependencies: lab_support),
  args: cli,
  timeout: 600,
  verbose: true,
)

benchmark('xacro', executable('bench-xacro', 'xacro.c', dependencies: test_support),
  args: meson.project_source_root() / 'models/vendor-kit/arm.urdf.xacro',
  verbose: true,
)

# Only where FCL is installed.
fcl = dependency('fcl', include_type: 'system', method: 'pkg-config', required: false)
if fcl.found()
  fcl_peer = static_library('fcl-peer', 'fcl-peer.cpp',
    build_by_default: false,
    cpp_args: ['-DNDEBUG', '-g0'],
    dependencies: [fcl, dependency('glib-2.0', include_type: 'system')],
    include_directories: '..',
  )

  sample_argument = '-DMT_SAMPLE="@0@"'.format(
    meson.project_source_root() / 'models/service-robot/service-robot.xml')

  benchmark('kernel',
    executable('bench-kernel', 'kernel.c', 'race.c', 'race-pairs.c', 'race-robot.c',
      build_by_default: false,
      c_args: [
        '-DMT_CLI="@0@"'.format(cli.full_path()),
        sample_argument,
      ],
      dependencies: test_support,
      link_with: fcl_peer,
    ),
    depends: cli,
    timeout: 600,
    verbose: true,
  )

  benchmark('solid',
    executable('bench-solid', 'solid.c', 'race.c',
      build_by_default: false,
      dependencies: test_support,
      link_with: fcl_peer,
    ),
    timeout: 300,
    verbose: true,
  )

  # Its problems are other people's files, so it runs only by hand.
  ompl = dependency('ompl', include_type: 'system', method: 'pkg-config', required: false)

  if ompl.found()
    ompl_peer = static_library('ompl-peer', 'ompl-peer.cpp',
      build_by_default: false,
      cpp_args: ['-DNDEBUG', '-g0'],
      # Its pkg-config file names libraries that its package does not bring.
      dependencies: [
        ompl.partial_dependency(compile_args: true, includes: true),
        cpp.find_library('ompl'),
        dependency('glib-2.0', include_type: 'system'),
      ],
      include_directories: '..',
    )

    executable('bench-plan', 'plan.c', 'race.c',
      build_by_default: false,
      dependencies: test_support,
      link_with: [fcl_peer, ompl_peer],
    )
  endif

  kdl = dependency('orocos-kdl', include_type: 'system', method: 'pkg-config', required: false)

  if kdl.found()
    benchmark('reach',
      executable('bench-reach', 'reach.c', 'race.c', 'kdl-peer.cpp',
        build_by_default: false,
        c_args: sample_argument,
        cpp_args: ['-DNDEBUG', '-g0'],
        dependencies: [test_support, kdl, dependency('eigen3', include_type: 'system')],
        link_with: fcl_peer,
      ),
      timeout: 600,
      verbose: true,
    )
  endif
endif

benchmark('pieces', executable('bench-pieces', 'pieces.c', dependencies: test_support),
  timeout: 300,
  verbose: true,
)

benchmark('python', python,
  args: [
    '-B',
    files('batches.py'),
    executable('bench-batches', 'batches.c', dependencies: [libmortise, dependency('glib-2.0')]),
    meson.project_source_root() / 'models/service-robot/service-robot.xml',
  ],
  depends: python_package,
  env: {'PYTHONPATH': meson.project_build_root() / 'src' / 'python'},
  timeout: 300,
  verbose: true,
)

benchmark('finding', python,
  args: ['-B', files('finding.py'), cli, meson.project_source_root() / 'models/generator'],
  timeout: 300,
  verbose: true,
)

benchmark('jt', python, args: ['-B', files('jt.py'), cli], timeout: 600, verbose: true)
