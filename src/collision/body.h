/* What the collision queries take and give. */
#pragma once

#include "geometry/mesh.h"

/* A mesh that stands somewhere. It borrows the mesh. */
typedef struct {
  const MtMesh *mesh;
  MtTransform frame; /* Rigid. */
} MtBody;

/* The closest points of two things, in the order in which they were passed. */
typedef struct {
  double distance;
  MtVec3 points[2];
} MtGap;

static inline MtBody
mt_body_moved (const MtBody *body, MtVec3 direction, double distance)
{
  MtBody moved = *body;

  moved.frame.origin = mt_vec3_step (body->frame.origin, direction, distance);
  return moved;
}
