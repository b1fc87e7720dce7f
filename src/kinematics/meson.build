core_sources += files(
  'couplings.c',
  'dh.c',
  'joint-group.c',
  'kinematic-tree-forward.c',
  'kinematic-tree.c',
  'loop-mobility.c',
  'loop-solver.c',
  'planning-groups.c',
  'settle.c',
)
