/* What counts as matter in a mesh that may be open, inside out, or several shells that overlap. */
#pragma once

#include "geometry/pieces/patches.h"
#include "geometry/pieces/tree.h"

typedef struct {
  const MtMesh *mesh; /* Borrowed. */
  double size;        /* The diagonal of its box. */
  gboolean closed;    /* Matter ends only at faces. */
  MtPatchFace *faces;
  MtVec3 *normals; /* Outward, for each face. Zero if it has no area. */
  MtWindingTree *sealed;
  MtWindingTree *open;
} MtSolid;

MtSolid *mt_solid_new (const MtMesh *mesh);
void mt_solid_free (MtSolid *solid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSolid, mt_solid_free)

gboolean mt_solid_contains (const MtSolid *solid, MtVec3 point);

/* The first face that @ray meets. The distance is @limit if there is none before that. */
MtWindingHit mt_solid_cast (const MtSolid *solid, MtRay ray, double limit);

/* How far a ray that leaves a face runs through the open: 0 if the face is buried, and INFINITY
 * if nothing stops it. */
double mt_solid_free_run (const MtSolid *solid, MtRay ray);
