benchmark('probe', executable('bench-probe', 'probe.c', dependencies: test_support),
  timeout: 300,
  verbose: true,
)

benchmark('drag', executable('bench-drag', 'drag.c', dependencies: [test_support, render]),
  timeout: 300,
  verbose: true,
)

benchmark('vrml', executable('bench-vrml', 'vrml.c', dependencies: core),
  args: cli,
  timeout: 300,
  verbose: true,
)
