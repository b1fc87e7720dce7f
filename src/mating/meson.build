core_sources += files(
  'centre.c',
  'close-loop.c',
  'drag-mate.c',
  'fit-search.c',
  'fit.c',
  'gears.c',
  'hole-pairs.c',
  'mate.c',
  'pattern.c',
  'probe.c',
  'seat.c',
)
