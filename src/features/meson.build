core_sources += files(
  'axis.c',
  'bores.c',
  'cylinder.c',
  'facets.c',
  'fastener.c',
  'features.c',
  'flats.c',
  'seeds.c',
  'wall-grow.c',
  'wall-join.c',
  'wall.c',
)
