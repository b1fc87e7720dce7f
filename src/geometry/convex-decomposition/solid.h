/* What the pieces of a mesh must cover: its solids, with their cavities filled, and its skins. */
#pragma once

#include "geometry/convex-decomposition/tree.h"
#include "geometry/mesh.h"

#define MT_NO_FACE G_MAXUINT32

typedef struct {
  MtVec3 normal;         /* Outward. Zero if it has no area. */
  guint32 neighbours[3]; /* Over the edge from each corner, if just one other wall has it. */
} MtSolidWall;

typedef struct {
  /* First the walls: the faces of the solids, and both sides of the skins. Then, if those are not
   * just the faces of the mesh given, these too. */
  MtMesh *mesh;
  MtSolidWall *walls;
  guint n_walls;
  double size; /* The diagonal of its box. */
  MtWindingTree *solids;
  MtWindingTree *skins;
} MtDecomposedSolid;

MtDecomposedSolid *mt_solid_new (const MtMesh *mesh);
void mt_solid_free (MtDecomposedSolid *solid);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtDecomposedSolid, mt_solid_free)

gboolean mt_solid_contains (const MtDecomposedSolid *solid, MtVec3 point);

/* How far a ray that leaves a wall runs through the open: 0 if the wall is buried, and INFINITY
 * if nothing stops it. */
double mt_solid_free_run (const MtDecomposedSolid *solid, MtRay ray);
