#include "geometry/mass.h"

/* A repaired body is at least this thick, as a share of its largest spread squared. */
#define LEAST_SPREAD 1e-4

/* Jacobi's method converges quadratically: five or six sweeps reach the last digit. */
#define JACOBI_SWEEPS 12

/* Rounding may put a flat plate's largest moment this much above the sum of the others. */
#define MOMENT_NOISE 1e-12

MtTensor
mt_tensor_scale (MtTensor tensor, double factor)
{
  return (MtTensor){ mt_vec3_scale (tensor.moments, factor),
                     mt_vec3_scale (tensor.products, factor) };
}

MtTensor
mt_tensor_add (MtTensor a, MtTensor b)
{
  return (MtTensor){ mt_vec3_add (a.moments, b.moments), mt_vec3_add (a.products, b.products) };
}

MtTensor
mt_tensor_of_point (MtVec3 r)
{
  return (MtTensor){ { r.y * r.y + r.z * r.z, r.x * r.x + r.z * r.z, r.x * r.x + r.y * r.y },
                     { -r.x * r.y, -r.x * r.z, -r.y * r.z } };
}

/* u · T · v. */
static double
sandwich (MtVec3 u, MtTensor t, MtVec3 v)
{
  const MtVec3 m = t.moments;
  const MtVec3 p = t.products;

  return mt_vec3_dot (u,
                      mt_vec3 (m.x * v.x + p.x * v.y + p.y * v.z, p.x * v.x + m.y * v.y + p.z * v.z,
                               p.y * v.x + p.z * v.y + m.z * v.z));
}

/* The tensor as seen from a frame with these @axes. */
static MtTensor
express (MtTensor t, const MtVec3 *axes)
{
  return (MtTensor){
    { sandwich (axes[0], t, axes[0]), sandwich (axes[1], t, axes[1]),
      sandwich (axes[2], t, axes[2]) },
    { sandwich (axes[0], t, axes[1]), sandwich (axes[0], t, axes[2]),
      sandwich (axes[1], t, axes[2]) },
  };
}

MtMass
mt_mass_move (MtMass body, const MtTransform *motion)
{
  return (MtMass){ body.mass, mt_transform_point (motion, body.centre),
                   express (body.inertia, mt_transform_invert (*motion).axes) };
}

/* Along the principal axes, the second moments are three weights at points, which any map moves. */
MtMass
mt_mass_deform (MtMass body, MtTransform map)
{
  const double growth = fabs (mt_transform_determinant (&map));
  MtTransform axes;
  const MtVec3 moments = mt_tensor_principal (body.inertia, &axes);
  MtMass deformed = { .mass = growth * body.mass,
                      .centre = mt_transform_point (&map, body.centre) };

  for (int i = 0; i < 3; i++) {
    const double weight =
      growth * ((moments.x + moments.y + moments.z) / 2 - mt_vec3_get (moments, i));

    deformed.inertia = mt_tensor_add (
      deformed.inertia,
      mt_tensor_scale (mt_tensor_of_point (mt_transform_direction (&map, axes.axes[i])), weight));
  }

  return deformed;
}

MtMass
mt_mass_scale (MtMass body, double factor)
{
  return (MtMass){ body.mass * factor, body.centre, mt_tensor_scale (body.inertia, factor) };
}

/* Steiner's parallel-axis theorem. */
static MtTensor
about (MtMass body, MtVec3 point)
{
  return mt_tensor_add (
    body.inertia,
    mt_tensor_scale (mt_tensor_of_point (mt_vec3_sub (body.centre, point)), body.mass));
}

MtMass
mt_mass_join (MtMass a, MtMass b)
{
  const double mass = a.mass + b.mass;
  const MtVec3 centre = mt_vec3_mix (a.centre, b.centre, mass != 0 ? b.mass / mass : 0);

  return (MtMass){ mass, centre, mt_tensor_add (about (a, centre), about (b, centre)) };
}

/* Turns two axes in their plane until their product of inertia is gone. */
static void
untangle (MtTensor tensor, MtVec3 *u, MtVec3 *v)
{
  const double product = sandwich (*u, tensor, *v);

  if (product == 0)
    return;

  const double angle =
    atan (2 * product / (sandwich (*u, tensor, *u) - sandwich (*v, tensor, *v))) / 2;
  const MtVec3 turned = mt_vec3_step (mt_vec3_scale (*u, cos (angle)), *v, sin (angle));

  *v = mt_vec3_step (mt_vec3_scale (*v, cos (angle)), *u, -sin (angle));
  *u = turned;
}

static void
order (MtTensor tensor, MtVec3 *u, MtVec3 *v)
{
  const MtVec3 first = *u;

  if (sandwich (*u, tensor, *u) > sandwich (*v, tensor, *v)) {
    *u = *v;
    *v = mt_vec3_scale (first, -1);
  }
}

MtVec3
mt_tensor_principal (MtTensor tensor, MtTransform *axes)
{
  MtTransform frame = MT_TRANSFORM_IDENTITY;

  for (int i = 0; i < 3 * JACOBI_SWEEPS; i++)
    untangle (tensor, &frame.axes[i % 3], &frame.axes[(i + 1) % 3]);
  for (int i = 0; i < 3; i++)
    order (tensor, &frame.axes[i % 2], &frame.axes[i % 2 + 1]);

  if (axes)
    *axes = frame;
  return express (tensor, frame.axes).moments;
}

gboolean
mt_tensor_is_possible (MtTensor tensor)
{
  const MtVec3 moments = mt_tensor_principal (tensor, NULL);

  return moments.x + moments.y >= moments.z - MOMENT_NOISE * fabs (moments.z);
}

/* A body's matter has a spread along each principal axis, and none of them can be negative. */
MtTensor
mt_tensor_make_possible (MtTensor inertia)
{
  MtTransform axes;
  const MtVec3 moments = mt_tensor_principal (inertia, &axes);
  const double half = (moments.x + moments.y + moments.z) / 2;
  MtTensor repaired = { 0 };

  for (int i = 0; i < 3; i++) {
    const double spread = mt_max (half - mt_vec3_get (moments, i),
                                  LEAST_SPREAD * mt_vec3_largest (mt_vec3_abs (moments)));

    repaired =
      mt_tensor_add (repaired, mt_tensor_scale (mt_tensor_of_point (axes.axes[i]), spread));
  }

  return repaired;
}

MtMass
mt_mass_rescale (MtMass body, double mass)
{
  return (MtMass){ mass, body.centre,
                   mt_tensor_scale (body.inertia, body.mass > 0 ? mass / body.mass : 0) };
}
