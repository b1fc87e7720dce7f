/* Measures what a glTF document stands for, before assimp writes it out. */
#pragma once

#include "base/error.h"

#include <json-glib/json-glib.h>

/* Sets the error, and returns FALSE. */
gboolean mt_gltf_refuse_extension (const char *path, const char *name, GError **error);

/* Fails past a limit, or on geometry that assimp would misread. */
gboolean mt_gltf_check_scene (const char *path, JsonNode *root, MtWarnings *warnings,
                              GError **error);
