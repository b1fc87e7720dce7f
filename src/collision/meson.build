core_sources += files(
  'contact.c',
  'convex.c',
  'encounters.c',
  'impact.c',
  'overlap.c',
  'pair-distance.c',
  'pair-sweep.c',
  'passage.c',
  'query-distance.c',
  'query-point.c',
  'query-sweep.c',
  'shells.c',
  'spans.c',
  'winding.c',
)

subdir('kernel')
