/* Writes the posed robot as glTF 2.0, in metres with y up. Thread-safe. */
#pragma once

#include "model/scene.h"

/* GLB or, unless @binary, JSON with the data inside it. */
GBytes *mt_gltf_write (const MtScene *scene, gboolean binary);
