#include "geometry/union/solids.h"

#include "geometry/box-tree.h"

/* A cavity's crossings are told from those of its shell by this larger step. */
#define CAVITY_STEP 2

static MtUnionSolid
describe_primitive (MtLump lump)
{
  /* At a size of 1: the volume, and the mean square of each coordinate. */
  static const double figures[][4] = {
    [MT_LUMP_BOX] = { 1, 1 / 12.0, 1 / 12.0, 1 / 12.0 },
    [MT_LUMP_CYLINDER] = { G_PI / 4, 1 / 16.0, 1 / 16.0, 1 / 12.0 },
    [MT_LUMP_SPHERE] = { G_PI / 6, 1 / 20.0, 1 / 20.0, 1 / 20.0 },
  };
  const MtBox cube = { { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } };
  MtMass body = { .mass = figures[lump.kind][0] * fabs (mt_transform_determinant (&lump.map)),
                  .centre = lump.map.origin };

  for (int i = 0; i < 3; i++)
    body.inertia =
      mt_tensor_add (body.inertia, mt_tensor_scale (mt_tensor_of_point (lump.map.axes[i]),
                                                    body.mass * figures[lump.kind][i + 1]));

  return (MtUnionSolid){ lump, body, mt_box_transform (cube, &lump.map), FALSE };
}

static MtUnionSolid
describe_shell (const MtUnionSolids *self, MtLump lump)
{
  const MtShell *shell = mt_interior_shell (self->interior, lump.shell);
  MtUnionSolid solid = { lump, shell->body, shell->box, shell->tangled };

  for (guint i = self->next_cavity[lump.shell]; i != 0; i = self->next_cavity[i]) {
    const MtShell *cavity = mt_interior_shell (self->interior, i);

    solid.body = mt_mass_join (solid.body, mt_mass_scale (cavity->body, -1));
    solid.tangled |= cavity->tangled || self->next_cavity[i] != 0;
  }

  return solid;
}

static void
list_cavities (MtUnionSolids *self)
{
  self->next_cavity = g_new0 (guint, self->interior->shells->len);

  for (guint i = 0; i < self->interior->shells->len; i++) {
    const guint around = mt_interior_shell (self->interior, i)->cavity_of;

    if (around != MT_NO_SHELL) {
      self->next_cavity[i] = self->next_cavity[around];
      self->next_cavity[around] = i;
    }
  }
}

static int
compare_larger_first (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtUnionSolid *) a)->body.mass;
  const double second = ((const MtUnionSolid *) b)->body.mass;

  return (first < second) - (first > second);
}

MtUnionSolids *
mt_union_solids_new (const GArray *lumps, const MtInterior *interior)
{
  MtUnionSolids *self = g_new0 (MtUnionSolids, 1);

  self->solids = g_array_sized_new (FALSE, FALSE, sizeof (MtUnionSolid), lumps->len);
  self->crossings = g_array_new (FALSE, FALSE, sizeof (MtCrossing));
  self->interior = interior;
  if (interior) {
    self->tracer = mt_shell_tracer_new (interior);
    list_cavities (self);
  }

  for (guint i = 0; i < lumps->len; i++) {
    const MtLump lump = g_array_index (lumps, MtLump, i);
    const MtUnionSolid solid =
      interior && lump.kind == MT_LUMP_SHELL ? describe_shell (self, lump) : describe_primitive (lump);

    if (solid.body.mass > 0)
      g_array_append_val (self->solids, solid);
  }

  g_array_sort (self->solids, compare_larger_first);
  return self;
}

void
mt_union_solids_free (MtUnionSolids *self)
{
  g_clear_pointer (&self->tracer, mt_shell_tracer_free);
  g_array_unref (self->solids);
  g_array_unref (self->crossings);
  g_free (self->next_cavity);
  g_free (self);
}

MtTransform
mt_union_solids_fit_box (const MtUnionSolids *self, guint index)
{
  const MtUnionSolid *solid = &g_array_index (self->solids, MtUnionSolid, index);

  if (solid->lump.kind != MT_LUMP_SHELL)
    return solid->lump.map;

  const MtShell *shell = mt_interior_shell (self->interior, solid->lump.shell);
  MtTransform frame = MT_TRANSFORM_IDENTITY;
  MtBox box = MT_BOX_EMPTY;

  mt_tensor_principal (shell->body.inertia, &frame);
  for (guint i = 0; i < shell->count; i++) {
    const MtTriangle triangle = mt_interior_triangle (self->interior, shell->first + i);

    for (int k = 0; k < 3; k++)
      box = mt_box_include (box, mt_transform_local_point (&frame, triangle.corners[k]));
  }

  frame.origin = mt_transform_point (&frame, mt_box_centre (box));
  return mt_transform_compose (frame, mt_transform_scaling (mt_box_size (box)));
}

/* Undoes the axes of @map, by Cramer's rule. */
static MtVec3
unmap (const MtTransform *map, MtVec3 v)
{
  const MtVec3 *axes = map->axes;
  const MtVec3 minors = { mt_vec3_dot (v, mt_vec3_cross (axes[1], axes[2])),
                          mt_vec3_dot (v, mt_vec3_cross (axes[2], axes[0])),
                          mt_vec3_dot (v, mt_vec3_cross (axes[0], axes[1])) };

  return mt_vec3_scale (minors, 1 / mt_transform_determinant (map));
}

/* When @start + t * @pace is within a half of the origin. */
static MtSpan
trace_ball (MtVec3 start, MtVec3 pace)
{
  const double speed = mt_vec3_dot (pace, pace);
  const double middle = speed > 0 ? -mt_vec3_dot (start, pace) / speed : 0;
  const MtVec3 nearest = mt_vec3_step (start, pace, middle);
  const double room = 0.25 - mt_vec3_dot (nearest, nearest);

  if (room <= 0)
    return MT_SPAN_EMPTY;
  return speed > 0 ? (MtSpan){ middle - sqrt (room / speed), middle + sqrt (room / speed) }
                   : MT_SPAN_ALL;
}

static MtSpan
trace_primitive (const MtLump *lump, MtRay ray)
{
  const MtBox cube = { { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } };
  const MtVec3 start = unmap (&lump->map, mt_vec3_sub (ray.origin, lump->map.origin));
  const MtVec3 pace = unmap (&lump->map, ray.direction);

  if (lump->kind == MT_LUMP_SPHERE)
    return trace_ball (start, pace);

  return mt_box_clip_ray (cube, (MtRay){ start, pace },
                          lump->kind == MT_LUMP_BOX ? MT_SPAN_ALL
                                                    : trace_ball (mt_vec3 (start.x, start.y, 0),
                                                                  mt_vec3 (pace.x, pace.y, 0)));
}

static int
compare_crossings (gconstpointer a, gconstpointer b)
{
  const double first = ((const MtCrossing *) a)->distance;
  const double second = ((const MtCrossing *) b)->distance;

  return (first > second) - (first < second);
}

static void
list_crossings (MtUnionSolids *self, guint shell, MtRay ray)
{
  GArray *crossings = g_array_set_size (self->crossings, 0);

  mt_shell_tracer_cross (self->tracer, shell, ray, crossings);

  const guint n_own = crossings->len;

  for (guint i = self->next_cavity[shell]; n_own > 0 && i != 0; i = self->next_cavity[i])
    if (!mt_span_is_empty (
          mt_box_clip_ray (mt_interior_shell (self->interior, i)->box, ray, MT_SPAN_ALL)))
      mt_shell_tracer_cross (self->tracer, i, ray, crossings);

  for (guint i = n_own; i < crossings->len; i++)
    g_array_index (crossings, MtCrossing, i).step *= CAVITY_STEP;
  g_array_sort (crossings, compare_crossings);
}

static void
trace_shell (MtUnionSolids *self, guint shell, MtRay ray, GArray *spans, MtMoments *excess)
{
  int shells = 0;
  int cavities = 0;

  list_crossings (self, shell, ray);

  for (guint i = 0; i + 1 < self->crossings->len; i++) {
    const MtCrossing *here = &g_array_index (self->crossings, MtCrossing, i);
    const MtSpan span = { here[0].distance, here[1].distance };

    shells += here->step % CAVITY_STEP;
    cavities += here->step / CAVITY_STEP;

    const int inside = shells != 0 && cavities == 0;

    if (inside)
      g_array_append_val (spans, span);
    if (excess && shells - cavities != inside)
      mt_moments_add_span (excess, ray, span, shells - cavities - inside);
  }
}

void
mt_union_solids_trace (MtUnionSolids *self, guint index, MtRay ray, GArray *spans,
                       MtMoments *excess)
{
  const MtLump *lump = &g_array_index (self->solids, MtUnionSolid, index).lump;

  g_array_set_size (spans, 0);
  if (lump->kind == MT_LUMP_SHELL) {
    trace_shell (self, lump->shell, ray, spans, excess);
    return;
  }

  const MtSpan span = trace_primitive (lump, ray);

  if (span.from < span.to)
    g_array_append_val (spans, span);
}
