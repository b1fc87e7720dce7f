core_sources += files(
  'batch-check.c',
  'body-cast.c',
  'collision-cache.c',
  'collision-checker.c',
  'collision-matrix.c',
  'collision-world.c',
  'contacts.c',
  'continuous-checker.c',
  'design.c',
  'sweep.c',
)
