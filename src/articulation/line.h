/* Lines in space. */
#pragma once

#include "features/circles.h"
#include "model/joint.h"

/* Axes within this angle are parallel: the cosine of 1.5°. */
#define MT_PARALLEL 0.99966

static inline MtJointLine
mt_line_of_circle (const MtCircle *circle)
{
  return (MtJointLine){ circle->centre, circle->axis };
}

static inline double
mt_line_height (MtJointLine line, MtVec3 point)
{
  return mt_vec3_dot (mt_vec3_sub (point, line.pivot), line.axis);
}

/* The way from the line to @point, at right angles. */
static inline MtVec3
mt_line_spoke (MtJointLine line, MtVec3 point)
{
  return mt_vec3_step (mt_vec3_sub (point, line.pivot), line.axis, -mt_line_height (line, point));
}

static inline double
mt_line_distance (MtJointLine line, MtVec3 point)
{
  return mt_vec3_length (mt_line_spoke (line, point));
}

static inline gboolean
mt_line_is_parallel (MtJointLine a, MtJointLine b)
{
  return fabs (mt_vec3_dot (a.axis, b.axis)) > MT_PARALLEL;
}

/* The same line, with its axis mostly along x, y or z rather than against it, and without the noise
 * that a file of single precision leaves. */
static inline MtJointLine
mt_line_tidy (MtJointLine line)
{
  const MtVec3 way = line.axis;
  const MtVec3 axis =
    mt_vec3_normalize ((MtVec3){ fabs (way.x) > 1e-5 ? way.x : 0, fabs (way.y) > 1e-5 ? way.y : 0,
                                 fabs (way.z) > 1e-5 ? way.z : 0 });

  return (MtJointLine){
    { round (line.pivot.x * 1e4) / 1e4, round (line.pivot.y * 1e4) / 1e4,
      round (line.pivot.z * 1e4) / 1e4 },
    mt_vec3_scale (axis, mt_vec3_largest (axis) < mt_vec3_largest (mt_vec3_abs (axis)) ? -1 : 1),
  };
}

/* Whether @b runs along @a, with its pivot within @reach. */
static inline gboolean
mt_line_is_along (MtJointLine a, MtJointLine b, double reach)
{
  return mt_line_is_parallel (a, b) && mt_line_distance (a, b.pivot) <= reach;
}
