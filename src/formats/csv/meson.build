core_sources += files(
  'csv.c',
  'header.c',
  'marks.c',
  'poses.c',
  'timeline.c',
)
