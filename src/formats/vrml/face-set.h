/* Polygons over a list of points, as IndexedFaceSet has them and other nodes give them. */
#pragma once

#include "formats/vrml/geometry.h"

/* Colours or normals, and the way from a corner to its own. */
typedef struct {
  MtVrmlList values;
  MtVrmlList indices;
  gboolean per_vertex;
  gboolean damaged; /* Its fields could not be read. */

  /* For VRML 1.0. */
  gboolean in_turn; /* Each corner takes the next value, whatever its point. */
  gboolean cyclic;  /* After the last value comes the first again. */
} MtVrmlBinding;

typedef struct {
  const char *path;
  guint line;
  MtVrmlList points;
  MtVrmlList indices; /* -1 ends a face. */
  MtVrmlBinding colours;
  MtVrmlBinding normals;
  gboolean ccw;
  double crease;
} MtVrmlFaceSet;

/* Reads those of IndexedFaceSet's fields that @node has. */
gboolean mt_vrml_face_set_read (const MtVrmlNode *node, MtVrmlFaceSet *set, GError **error);

gboolean mt_vrml_face_set_add (const MtVrmlFaceSet *set, const MtVrmlPatch *patch, GError **error);
