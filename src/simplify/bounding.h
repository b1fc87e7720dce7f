/* Small primitives around points (MtVec3). The facets that Mortise makes of them hold the points
 * too. Each is placed, and has no scale. */
#pragma once

#include "geometry/polytope.h"
#include "model/joint.h"
#include "model/shape.h"

/* In millimetres: what every shape is widened by, against rounding in files. Two that only touch
 * still do so within the tolerance. */
#define MT_BOUNDING_PAD 2e-4

/* A hull of few of the points, from which to take directions. It may fall short of the true one. */
MtPolytope *mt_bounding_sketch (const GArray *points);

/* @sketch is that of the points. */
MtShape mt_bounding_box (const GArray *points, const MtPolytope *sketch);
MtShape mt_bounding_cylinder (const GArray *points, const MtPolytope *sketch);
MtShape mt_bounding_capsule (const GArray *points, const MtPolytope *sketch);
MtShape mt_bounding_sphere (const GArray *points);
MtShape mt_bounding_cylinder_about (const GArray *points, MtJointLine axle);
