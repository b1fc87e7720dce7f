core_sources += files(
  'bundle.c',
  'document.c',
  'libraries.c',
  'load.c',
  'recovery.c',
  'replace.c',
  'script.c',
  'update.c',
)
