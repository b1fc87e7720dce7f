cli_sources = files(
  'help.c',
  'main.c',
  'progress-line.c',
  'serving.c',
)
