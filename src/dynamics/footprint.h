/* Where a robot stands, if it is not bolted down, and how far it is from tipping. Thread-safe. */
#pragma once

#include "dynamics/inverse-dynamics.h"

typedef struct {
  GArray *corners; /* MtVec3 on level ground, counter-clockwise. Empty if it has no shapes. */
  GArray *feet;    /* MtPartId: the parts that touch the ground. */
  double ground;
} MtFootprint;

/* The convex outline of the lowest points of the tree of @root. */
MtFootprint mt_footprint_find (const MtScene *scene, MtPartId root);
void mt_footprint_clear (MtFootprint *footprint);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtFootprint, mt_footprint_clear)

/* How far the zero-moment point is inside the footprint: under 0, the robot tips. At rest, that
 * point is under the centre of mass. NAN with no footprint or no weight. */
double mt_footprint_measure_margin (const MtFootprint *footprint, const MtGroundLoad *load);

/* A translated sentence, with @remark before its full stop. */
char *mt_footprint_describe_margin (double margin, const char *remark);
