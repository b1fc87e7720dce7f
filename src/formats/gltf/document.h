/* A parsed glTF file, and ways into its JSON that are safe whatever it holds. */
#pragma once

#include "base/error.h"
#include "formats/format.h"

#include <json-glib/json-glib.h>

typedef struct {
  const char *path;
  JsonNode *root;
  GBytes *binary;     /* The second chunk of a GLB file, or NULL. */
  GHashTable *files;  /* GBytes, by path. */
  GHashTable *loaded; /* GBytes, by the JsonNode that they were read or decoded for. */
  GHashTable *meshes; /* MtDracoMesh, by the JsonNode of their primitive. */
  guint64 unpacked;   /* How many bytes have been decoded. */
  GHashTable *images; /* MtImage or NULL, by its JsonNode. */
  gboolean has_lines;
  MtWarnings *warnings;
} MtGltf;

/* Refuses an extension that is required and would change the solid, unless we read it. */
gboolean mt_gltf_open (MtGltf *gltf, const char *path, MtFormat format, GBytes *bytes,
                       MtWarnings *warnings, GError **error);
void mt_gltf_clear (MtGltf *gltf);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtGltf, mt_gltf_clear)

/* Says that a property is missing or has a value that it cannot have, and returns FALSE. */
gboolean mt_gltf_fail_property (const MtGltf *gltf, const char *name, GError **error);

/* These take NULL for a node. What is of the wrong type counts as missing. */

JsonNode *mt_gltf_get (JsonNode *object, const char *name);
JsonNode *mt_gltf_get_extension (JsonNode *object, const char *name);
guint mt_gltf_get_length (JsonNode *array);
JsonNode *mt_gltf_get_element (JsonNode *array, guint index);
gboolean mt_gltf_get_flag (JsonNode *object, const char *name);
double mt_gltf_to_number (JsonNode *value, double fallback);

/* A count, an offset or an index: -1 unless it is a whole number that fits 32 bits unsigned. */
gint64 mt_gltf_get_size (JsonNode *object, const char *name, gint64 fallback);

/* "" if there is none. */
const char *mt_gltf_get_text (JsonNode *object, const char *name);

/* FALSE if the member is there, but is not @count numbers. If it is not, @values stay. */
gboolean mt_gltf_get_numbers (JsonNode *object, const char *name, guint count, double *values);

/* The element of the top-level @list that @index stands for, or NULL. */
JsonNode *mt_gltf_follow (const MtGltf *gltf, const char *list, JsonNode *index);
