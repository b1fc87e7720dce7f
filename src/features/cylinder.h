/* Endless cylinders, and fitting them to points by least squares. */
#pragma once

#include "math/box.h"

typedef struct {
  MtVec3 origin; /* On the axis. */
  MtVec3 axis;   /* A unit vector. */
  double radius;
} MtCylinder;

/* The way from the axis to @point, at right angles. */
static inline MtVec3
mt_cylinder_spoke (const MtCylinder *cylinder, MtVec3 point)
{
  const MtVec3 offset = mt_vec3_sub (point, cylinder->origin);

  return mt_vec3_step (offset, cylinder->axis, -mt_vec3_dot (offset, cylinder->axis));
}

/* How far @point lies outside; negative inside. */
static inline double
mt_cylinder_miss (const MtCylinder *cylinder, MtVec3 point)
{
  return mt_vec3_length (mt_cylinder_spoke (cylinder, point)) - cylinder->radius;
}

/* A frame at the origin whose z is the axis. */
MtTransform mt_cylinder_frame (const MtCylinder *cylinder);

/* Sets the origin and the radius for the axis that @cylinder has. Fails on points in one plane with
 * that axis. */
gboolean mt_cylinder_fit_circle (MtCylinder *cylinder, const MtVec3 *points, guint count);

/* One step from a near fit to a nearer one, over at most about @most of the points. Returns how far
 * the surface moved among them, or INFINITY, changing nothing, if they do not settle a cylinder. */
double mt_cylinder_refine (MtCylinder *cylinder, const MtVec3 *points, guint count, guint most);

/* By how much the points' distance from the axis grows for each unit along it. */
double mt_cylinder_taper (const MtCylinder *cylinder, const MtVec3 *points, guint count);
