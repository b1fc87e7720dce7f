/* Looks at a file before assimp does: it takes some cut-off files for smaller parts, misreads glTF
 * extensions that it does not know, and does not tell what unit a file declares. */
#pragma once

#include "formats/format.h"
#include "formats/part-file.h"

/* Sets the unit and up axis of @file, where the format declares them. */
gboolean mt_preflight (const char *path, MtFormat format, GBytes *bytes, MtPartFile *file,
                       MtWarnings *warnings, GError **error);

/* Its halves for the two larger formats. */
gboolean mt_preflight_gltf (const char *path, MtFormat format, GBytes *bytes, MtWarnings *warnings,
                            GError **error);
gboolean mt_preflight_collada (const char *path, GBytes *bytes, MtPartFile *file, GError **error);
