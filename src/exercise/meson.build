core_sources += files(
  'joins.c',
  'judge.c',
  'record.c',
  'setting.c',
)
