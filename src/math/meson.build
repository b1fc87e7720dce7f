core_sources += files(
  'screw.c',
  'solve.c',
  'transform.c',
)
