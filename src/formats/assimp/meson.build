core_sources += files(
  'gltf-scene.c',
  'preflight-collada.c',
  'preflight-gltf.c',
  'preflight.c',
  'reader.c',
)
