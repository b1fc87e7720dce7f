/* Circles and their arcs, in space. */
#pragma once

#include "math/transform.h"

typedef struct {
  MtVec3 centre;
  MtVec3 axis; /* A unit vector. */
  double radius;
  double sweep;     /* The angle that it covers. */
  gboolean is_hole; /* The material lies outside it. */
} MtCircle;

/* FALSE if @map would make an ellipse of it. */
static inline gboolean
mt_circle_map (MtCircle *circle, const MtTransform *map)
{
  const MtVec3 spoke = mt_vec3_perpendicular (circle->axis);
  const MtVec3 x = mt_transform_direction (map, spoke);
  const MtVec3 y = mt_transform_direction (map, mt_vec3_cross (circle->axis, spoke));
  const double square = mt_vec3_dot (x, x);

  circle->centre = mt_transform_point (map, circle->centre);
  circle->axis = mt_vec3_normalize (mt_vec3_cross (x, y));
  circle->radius *= sqrt (square);
  return hypot (mt_vec3_dot (y, y) - square, mt_vec3_dot (x, y)) < 1e-9 * square;
}

/* @frame is rigid. */
static inline MtCircle
mt_circle_transform (MtCircle circle, const MtTransform *frame)
{
  circle.centre = mt_transform_point (frame, circle.centre);
  circle.axis = mt_transform_direction (frame, circle.axis);
  return circle;
}
