core_sources += files(
  'contacts.c',
  'drives.c',
  'engine.c',
  'log.c',
  'parent-limits.c',
  'simulation.c',
  'substeps.c',
  'versions.c',
)
