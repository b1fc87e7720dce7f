core_sources += files(
  'csv.c',
  'header.c',
  'poses.c',
  'timeline.c',
)
