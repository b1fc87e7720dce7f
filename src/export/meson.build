core_sources += files(
  'export-check.c',
  'export.c',
  'exporters.c',
  'findings.c',
  'readiness-format.c',
  'readiness.c',
)
