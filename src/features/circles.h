/* The round edges of a mesh, and the ends of its holes and shafts.
 * docs/internals/finding-joints.md explains the method. */
#pragma once

#include "geometry/mesh.h"

/* A whole circle, or an arc of one. */
typedef struct {
  MtVec3 centre;
  MtVec3 axis; /* A unit vector. */
  double radius;
  double sweep;     /* The angle that it covers. */
  gboolean is_hole; /* The material lies outside it. */
} MtCircle;

/* MtCircle, in the mesh's frame and by falling length. A circle may be there more than once. Owned
 * by the mesh, and the same on every run. Thread-safe. */
const GArray *mt_mesh_get_circles (const MtMesh *mesh);

static inline MtCircle
mt_circle_transform (MtCircle circle, const MtTransform *frame)
{
  circle.centre = mt_transform_point (frame, circle.centre);
  circle.axis = mt_transform_direction (frame, circle.axis);
  return circle;
}
