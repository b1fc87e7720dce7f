core_sources += files(
  'ik.c',
  'manipulability.c',
  'reach.c',
  'robot-state.c',
  'self-motion.c',
  'solutions.c',
  'straight-line.c',
  'workspace-sampler-directions.c',
  'workspace-sampler-grow.c',
  'workspace-sampler.c',
  'workspace.c',
)
