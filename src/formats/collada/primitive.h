/* The inputs and the lists of indices in <triangles>, <polygons> and their kin. */
#pragma once

#include "base/xml.h"

#define MT_COLLADA_SPACE " \t\r\n"

typedef struct {
  guint stride;         /* The indices of one corner. */
  guint vertex;         /* The place of the position's index among them. */
  const xmlNode *input; /* That of the vertices, or NULL. */
} MtColladaLayout;

/* An attribute as a whole number, of at most @most. */
guint mt_collada_get_whole (const xmlNode *element, const char *name, guint fallback, guint most);

gboolean mt_collada_is_input (const xmlNode *element, const char *semantic);

MtColladaLayout mt_collada_read_layout (const xmlNode *primitive);

/* Appends those of whole corners to @indices (guint). What is no index becomes one out of range.
 * Exporters write -1 for a missing texture coordinate; as in assimp, a negative index becomes 0. */
void mt_collada_read_indices (const xmlNode *list, MtColladaLayout layout, GArray *indices);
