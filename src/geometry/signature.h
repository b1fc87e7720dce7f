/* A few numbers that tell a surface's shape and where it stands, whatever triangles it is cut into.
 */
#pragma once

#include "geometry/mass.h"
#include "geometry/mesh.h"

/* In the mesh's frame and unit. With r from the centre, each is a mean over the surface. */
typedef struct {
  double area;
  MtVec3 centre;
  MtTensor spread; /* Of r rᵀ. */
  MtVec3 skew;     /* Of |r|² r, which tells the two ends of an axis apart. */
  MtVec3 radii;    /* The roots of the spread's eigenvalues, in rising order. */
} MtSignature;

MtSignature mt_signature (double area, MtVec3 centre, MtTensor spread, MtVec3 skew);

/* It is worked out once. Thread-safe. */
MtSignature mt_mesh_get_signature (const MtMesh *mesh);

/* After the rigid @motion. */
MtSignature mt_signature_move (MtSignature signature, const MtTransform *motion);

/* The root mean square of the distance from the centre. */
double mt_signature_get_size (MtSignature signature);

/* Whether the two have one shape, wherever they stand, and even if cut into other triangles. */
gboolean mt_signature_is_like (MtSignature a, MtSignature b);

/* Whether they have one shape but for rounding; and whether also one place. */
gboolean mt_signature_is_congruent (MtSignature a, MtSignature b);
gboolean mt_signature_is_same (MtSignature a, MtSignature b);

/* Whether the two, which are like, point the same way as far as their moments tell. */
gboolean mt_signature_is_aligned (MtSignature a, MtSignature b);

/* The rigid motion that takes @from to @to, which is like it. Of those that a symmetric body leaves
 * to choose from, it is the one that turns least. */
MtTransform mt_signature_find_motion (MtSignature from, MtSignature to);

/* The same, and then the others that such a body leaves: half turns about its axes. Returns how
 * many there are, at most four. */
guint mt_signature_list_motions (MtSignature from, MtSignature to, MtTransform *motions);

/* Where @point of a body may have gone, if the body has been stretched but not turned. */
MtVec3 mt_signature_stretch (MtSignature from, MtSignature to, MtVec3 point);
