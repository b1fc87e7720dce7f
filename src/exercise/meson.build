core_sources += files(
  'joins.c',
  'judge.c',
  'mateable.c',
  'record.c',
  'setting.c',
)
