core_sources += files(
  'export-check.c',
  'export.c',
  'readiness-format.c',
  'readiness.c',
)
