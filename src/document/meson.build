core_sources += files(
  'bundle.c',
  'document.c',
  'inclusions.c',
  'libraries.c',
  'load.c',
  'recovery.c',
  'replace.c',
  'script.c',
  'update.c',
)
