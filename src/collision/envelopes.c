#include "collision/envelopes.h"

#include "collision/kernel/kernel.h"
#include "geometry/polytope.h"

/* As shares of the mesh's radius: the first padding that is tried where its hull has many corners,
 * and what single precision can be off by. */
#define LEAST_PADDING 0.004
#define NOISE 2e-6

#define FEW_POINTS 48

static gboolean
add_point (MtEnvelope *self, MtVec3 point)
{
  if (self->n_points == MT_MOST_ENVELOPE_POINTS)
    return FALSE;

  MtLanes3 *batch = &self->points[self->n_points / MT_LANES];
  const MtVec3 from_middle = mt_vec3_sub (point, self->middle);

  for (guint lane = self->n_points % MT_LANES; lane < MT_LANES; lane++) {
    batch->x[lane] = (float) from_middle.x;
    batch->y[lane] = (float) from_middle.y;
    batch->z[lane] = (float) from_middle.z;
  }

  self->n_points++;
  return TRUE;
}

/* Adds the hull's outermost corners on the side of @corner, until that is within @padding. */
static gboolean
take_in (MtEnvelope *self, const MtPolytope *hull, MtVec3 corner, double padding)
{
  static const MtEnvelope dot = { .n_points = 1 };
  const MtTransform frame = mt_transform_translation (corner);
  MtSeparation query = { &dot, self, { &frame }, padding, mt_vec3_sub (corner, self->middle) };
  MtSeparationVerdict verdict;

  while ((verdict = mt_kernel_get ()->separate (&query)) == MT_SEPARATION_PROVEN)
    if (!add_point (self, mt_polytope_support (hull, query.axis)))
      return FALSE;

  return verdict == MT_SEPARATION_REFUTED || add_point (self, corner);
}

/* FALSE if that takes too many points. */
static gboolean
cover (MtEnvelope *self, const MtPolytope *hull, double padding)
{
  const MtVec3 *corners = (const MtVec3 *) hull->vertices->data;

  self->n_points = 0;
  for (guint i = 0; i < hull->vertices->len; i++)
    if (!(i == 0 || padding == 0 ? add_point (self, corners[i])
                                 : take_in (self, hull, corners[i], padding)))
      return FALSE;

  return TRUE;
}

static gpointer
envelope_new (const MtMesh *mesh)
{
  const MtPolytope *hull = mt_mesh_get_polytope (mesh);
  MtEnvelope *self = g_aligned_alloc0 (1, sizeof (MtEnvelope), G_ALIGNOF (MtEnvelope));

  self->box = mesh->bounds;
  self->middle = mt_box_centre (mesh->bounds);
  for (guint i = 0; i < hull->vertices->len; i++)
    self->radius = mt_max (
      self->radius, mt_vec3_distance (g_array_index (hull->vertices, MtVec3, i), self->middle));

  double padding = hull->vertices->len > FEW_POINTS ? LEAST_PADDING * self->radius : 0;

  while (!cover (self, hull, padding))
    padding *= 1.5;

  self->padding = padding + NOISE * self->radius;
  return self;
}

const MtEnvelope *
mt_mesh_get_envelope (const MtMesh *mesh)
{
  return mt_mesh_derive (mesh, MT_MESH_SLOT_ENVELOPE, envelope_new, g_aligned_free);
}

gboolean
mt_envelopes_are_apart (MtSeparation *query)
{
  return mt_kernel_get ()->separate (query) == MT_SEPARATION_PROVEN;
}
