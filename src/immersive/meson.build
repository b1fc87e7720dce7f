immersive_sources = files(
  'handling-thread.c',
  'handling.c',
  'hold.c',
  'immersion.c',
  'stage.c',
  'wearer-view.c',
)

openxr = dependency('openxr', required: get_option('openxr'), include_type: 'system')
x11 = dependency('x11', required: openxr.found(), include_type: 'system')

openxr_sources = files(
  'openxr/bare-hand.c',
  'openxr/context.c',
  'openxr/controllers.c',
  'openxr/display.c',
  'openxr/runtime.c',
  'openxr/session.c',
)

immersive_sources += openxr.found() ? openxr_sources : files('no-headset.c')
