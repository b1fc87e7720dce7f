core_sources += files(
  'joint-space.c',
  'leg.c',
  'motion-bound.c',
  'motion-validator.c',
  'passage.c',
  'plan.c',
  'planner.c',
  'rrt-connect.c',
  'search-tree.c',
  'shortcut.c',
  'timing.c',
  'way-out.c',
)
