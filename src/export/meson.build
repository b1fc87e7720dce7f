core_sources += files(
  'export-check.c',
  'export.c',
  'exporters.c',
  'findings.c',
  'read-back.c',
  'readiness-format.c',
  'readiness-target.c',
  'readiness-words.c',
  'readiness.c',
)
