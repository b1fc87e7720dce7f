/* What a shape of a JT file comes to. Its normals are left to be worked out anew. */
#pragma once

#include "math/vec3.h"

#include <glib.h>

typedef struct {
  GArray *points;       /* MtVec3. */
  GArray *polygons;     /* guint32: a count of corners, and the index of each. */
  gboolean has_colours; /* At its vertices. They are not read. */
} MtJtSurface;
