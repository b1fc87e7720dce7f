haptic_sources = files(
  'force-dimension.c',
  'grasp.c',
  'haptic-loop.c',
  'virtual-coupling.c',
)

device_sources = files('spacenav.c')
