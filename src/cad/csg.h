/* Constructive solid geometry: a solid as a list of steps, each of which adds matter, takes some
 * away, or blends edges. The converter carries them out. */
#pragma once

#include "cad/protocol.h"
#include "geometry/mesh.h"

typedef struct {
  MtCadStepKind kind;
  gboolean is_void;
  MtTransform map;
  double sizes[2];
  MtColour colour;
  MtCadEdges edges;
  GArray *outline; /* MtCadCorner, or NULL. */

  /* Of an import. These are borrowed. If the path is that of a STEP or IGES file, the
   * exact bodies that gave the mesh at that fineness stand in for it. */
  const MtMesh *mesh;
  const char *path;
  const char *fineness;

  guint feature; /* For the caller: what it stands for. Steps of one feature follow each other. */
} MtCsgStep;

/* An array of MtCsgStep that owns their outlines. */
GArray *mt_csg_new (void);

static inline gboolean
mt_csg_step_is_blend (const MtCsgStep *step)
{
  return step->kind >= MT_CAD_CHAMFER;
}

/* A box that holds the step, after its map. */
MtBox mt_csg_step_get_bounds (const MtCsgStep *step);

/* Each step's own surface, roughly and without the converter; NULL if they have none. */
MtMesh *mt_csg_sketch (const GArray *steps);

/* Whether the sides of an outline cross or touch each other, or it encloses nothing. Bulges are not
 * looked at. */
gboolean mt_csg_outline_is_tangled (const GArray *outline);
