/* Turns VRML's geometry nodes into triangles. */
#pragma once

#include "base/error.h"
#include "formats/vrml/node.h"
#include "geometry/primitive.h"

/* Where a Shape's triangles go, and how they look. */
typedef struct {
  MtMeshBuilder *builder; /* NULL while the triangles are only counted, */
  guint64 *count;         /* by adding to this at least as many as there will be. */
  MtTransform transform;
  MtColour colour;
  MtSurfaces left_out; /* Of a cylinder or a cone. */
  MtWarnings *warnings;
} MtVrmlPatch;

typedef gboolean (*MtVrmlGeometryFunc) (const MtVrmlNode *node, const MtVrmlPatch *patch,
                                        GError **error);

/* Whether the patch only counts; if so, it has counted these. */
static inline gboolean
mt_vrml_patch_count (const MtVrmlPatch *patch, guint64 triangles)
{
  if (!patch->builder)
    *patch->count += triangles;

  return !patch->builder;
}

/* Reports a fault in how the patch looks, unless there are many warnings already. */
void mt_vrml_patch_warn (const MtVrmlPatch *patch, const char *path, guint line, const char *text);

/* The function for @node's type, or NULL if there is none. */
MtVrmlGeometryFunc mt_vrml_geometry_lookup (const MtVrmlNode *node);

/* Whether @node or anything below it would be drawn by a VRML browser. */
gboolean mt_vrml_holds_geometry (const MtVrmlNode *node);

gboolean mt_vrml_add_face_set (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error);
gboolean mt_vrml_add_extrusion (const MtVrmlNode *node, const MtVrmlPatch *patch, GError **error);
gboolean mt_vrml_add_elevation_grid (const MtVrmlNode *node, const MtVrmlPatch *patch,
                                     GError **error);
