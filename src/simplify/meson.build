core_sources += files(
  'bounding.c',
  'excess.c',
  'fit.c',
  'lost-poses.c',
  'offset-mesh.c',
  'pieces.c',
  'simplify.c',
  'wrap.c',
)
