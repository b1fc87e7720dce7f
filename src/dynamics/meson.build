core_sources += files(
  'contacts.c',
  'drives.c',
  'engine.c',
  'footprint.c',
  'inverse-dynamics.c',
  'log.c',
  'motion-loads.c',
  'parent-limits.c',
  'simulation.c',
  'substeps.c',
  'versions.c',
  'worst-poses.c',
)
