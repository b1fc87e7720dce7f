core_sources += files(
  'ik.c',
  'reach.c',
  'robot-state.c',
  'workspace-sampler-grow.c',
  'workspace-sampler.c',
  'workspace.c',
)
