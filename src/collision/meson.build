core_sources += files(
  'ccd-candidates.c',
  'contact.c',
  'convex.c',
  'depth.c',
  'envelopes.c',
  'linear-cast.c',
  'overlap.c',
  'pair-distance.c',
  'pair-sweep.c',
  'query-distance.c',
  'query-point.c',
  'query-sweep.c',
  'screw-cast.c',
  'shells.c',
  'spans.c',
  'winding.c',
)

subdir('kernel')
