/* What the passes that make meshes of VRML97 and of VRML 1.0 have in common. */
#pragma once

#include "formats/link.h"
#include "formats/vrml/library.h"
#include "geometry/builder.h"

typedef struct {
  MtMeshBuilder *builder; /* NULL on the first walk, which only counts. */
  guint64 triangles;      /* So counted. */
  MtVrmlLibrary *library;
  GHashTable *open;    /* The files that are being walked. */
  GHashTable *inlined; /* The file for each list of URLs that has been followed. */
  GHashTable *skipped; /* The nodes that have been looked at and left out. */
  guint n_skipped;     /* Of those, how many held geometry. */
  guint depth;
  guint instances;
  const char *name; /* Of the innermost group that has one. */
  GArray *links;    /* MtLinkDescription. */
  guint link;       /* The one that is being walked, from 1; or 0. */
  MtWarnings *warnings;
  GError **error;
} MtVrmlWalk;

/* Counts a node against the limits, and goes one level down; the caller goes up again. */
gboolean mt_vrml_walk_enter (MtVrmlWalk *walk, const MtVrmlNode *node);

/* Starts the run of faces for a shape. */
void mt_vrml_walk_mark (MtVrmlWalk *walk, const MtVrmlNode *shape);

/* Leaves the node out, with a warning if it holds geometry. Fails only past a limit. */
gboolean mt_vrml_walk_skip (MtVrmlWalk *walk, const MtVrmlNode *node);

/* The same for a node that is known to be geometry. */
gboolean mt_vrml_walk_skip_geometry (MtVrmlWalk *walk, const MtVrmlNode *node);

/* Applies the fields of a Transform to @transform. The versions differ in the name of the scale. */
gboolean mt_vrml_walk_apply_transform (MtVrmlWalk *walk, const MtVrmlNode *node,
                                       const char *scale_name, MtTransform *transform);

/* Walks the file that an Inline or a WWWInline names, whichever version it has. */
gboolean mt_vrml_walk_inline (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform);

gboolean mt_vrml_walk_file (MtVrmlWalk *walk, const MtVrmlFile *file, MtTransform transform);

/* The two passes, from a file's root. */
gboolean mt_vrml_walk_version_1 (MtVrmlWalk *walk, const MtVrmlNode *root, MtTransform transform);
gboolean mt_vrml_walk_version_2 (MtVrmlWalk *walk, const MtVrmlNode *root, MtTransform transform);

/* The steps of the VRML97 pass: any node, those in a field, and a node of OpenHRP. */
gboolean mt_vrml_walk_node (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform);
gboolean mt_vrml_walk_children (MtVrmlWalk *walk, const MtVrmlNode *node, const char *name,
                                MtTransform transform);
gboolean mt_vrml_walk_humanoid (MtVrmlWalk *walk, const MtVrmlNode *node, MtTransform transform);
