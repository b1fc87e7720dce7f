/* The searches through trees. They find, in single precision, the triangles that may matter, and
 * hand those to a visitor that judges them exactly. docs/internals/collision-kernel.md explains the
 * design.
 *
 * The sources beside this are compiled once for each path: for AVX2, and for any processor. */
#pragma once

#include "collision/body.h"
#include "collision/kernel/envelope.h"
#include "collision/kernel/tree.h"

typedef struct MtSearch MtSearch;

/* Over pairs of triangles, in the still body's frame. A query puts this first in a struct of its
 * own. */
struct MtSearch {
  const MtMesh *moving;
  const MtMesh *still;
  MtTransform relative; /* The moving body's frame. */

  /* It may change the members below. */
  void (*visit) (MtSearch *search, const MtTriangle *moving, const MtTriangle *still);

  /* Only pairs with a gap, or in a sweep a travel, under this matter. -INFINITY ends the search. */
  double cutoff;

  /* A unit vector: that of a sweep, or else from the moving body's closest point so far to the
   * still one's. */
  MtVec3 direction;

  /* Of a sweep: the gap that counts as contact, the first travel, and travels (MtSpan) that are of
   * no more interest or NULL. */
  double margin;
  double start;
  const GArray *covered;
};

typedef struct MtRaySearch MtRaySearch;

/* Over the faces within @margin of a stretch of a ray, in the mesh's frame. */
struct MtRaySearch {
  const MtMesh *mesh;
  MtRay ray;
  double margin; /* The visitor may narrow it. */
  double length; /* The visitor may shorten it; below zero it ends the search. */
  void (*visit) (MtRaySearch *search, guint face);
};

typedef struct {
  const char *name;
  MtTree *(*build) (const MtMesh *mesh);
  void (*near) (MtSearch *search);    /* For a cutoff that stays: the deepest overlaps first. */
  void (*closest) (MtSearch *search); /* For one that shrinks: the smallest gaps first. */
  void (*sweep) (MtSearch *search);   /* The earliest travels first. */
  void (*passing) (MtSearch *search); /* As closest, for the gap as seen along the direction. */
  void (*along) (MtRaySearch *search);
  MtSeparationVerdict (*separate) (MtSeparation *query);
} MtKernel;

/* The fastest that this processor runs, unless MORTISE_PORTABLE is set in the environment. */
const MtKernel *mt_kernel_get (void);

extern const MtKernel mt_kernel_portable;
extern const MtKernel mt_kernel_avx2;

/* A search with no direction, and nothing else set yet. */
static inline MtSearch
mt_search_between (const MtBody *moving, const MtBody *still)
{
  return (MtSearch){ .moving = moving->mesh,
                     .still = still->mesh,
                     .relative = mt_transform_relative (&still->frame, &moving->frame) };
}
