/* How far a collision shape stands out from a part's true surface: the greatest distance of any
 * point of it from the part, with sealed cavities taken as filled. */
#pragma once

#include "collision/body.h"
#include "geometry/convex-decomposition/solid.h"

/* It may be used from any thread. */
typedef struct {
  MtBody body;
  MtDecomposedSolid *solid;
  MtBox cavities;
} MtTrueSurface;

typedef struct {
  double distance;
  MtVec3 point;
} MtExcess;

/* Borrows @mesh. */
MtTrueSurface mt_true_surface_new (const MtMesh *mesh);
void mt_true_surface_clear (MtTrueSurface *surface);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtTrueSurface, mt_true_surface_clear)

gboolean mt_true_surface_contains (const MtTrueSurface *surface, MtVec3 point);

/* Whether @point is outside, and further off than @distance. */
gboolean mt_true_surface_is_far (const MtTrueSurface *surface, MtVec3 point, double distance);

/* How far @point is from the surface, on either side. */
double mt_true_surface_measure (const MtTrueSurface *surface, MtVec3 point);

/* A point that is further off than this share of a limit counts as past it. That is what lets a
 * search end, and be sure of all other points. */
#define MT_EXCESS_DOUBT 0.95

/* Whether all of @triangle is within @limit. If not, it sets *@where. */
gboolean mt_excess_is_within (const MtTrueSurface *surface, const MtTriangle *triangle,
                              double limit, MtVec3 *where);
gboolean mt_excess_is_mesh_within (const MtTrueSurface *surface, const MtMesh *mesh, double limit);

/* The worst point of @mesh, to 2% or to a five-hundredth of the part's size. */
MtExcess mt_excess_measure (const MtTrueSurface *surface, const MtMesh *mesh);
