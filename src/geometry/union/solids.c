#include "geometry/union/solids.h"

#include "base/sets.h"

/* A cavity's crossings are told from those of its shell by this larger step. */
#define CAVITY_STEP 2

/* Boxes only touch if they overlap by less than this share of the smaller solid's size. */
#define TOUCH 1e-7

#define CUBE ((MtBox){ { -0.5, -0.5, -0.5 }, { 0.5, 0.5, 0.5 } })

typedef struct {
  const MtUnionSolids *solids;
  guint32 *leaders;
  guint current;
  double touch;
} Grouping;

/* Of any map that has one, by Cramer's rule. */
static MtTransform
invert (const MtTransform *map)
{
  MtTransform rows = { 0 };
  MtTransform inverse = { 0 };

  for (int i = 0; i < 3; i++)
    rows.axes[i] = mt_vec3_scale (mt_vec3_cross (map->axes[(i + 1) % 3], map->axes[(i + 2) % 3]),
                                  1 / mt_transform_determinant (map));
  for (int i = 0; i < 3; i++)
    inverse.axes[i] = mt_transform_local_direction (&rows, mt_vec3_unit (i));

  inverse.origin = mt_transform_direction (&inverse, mt_vec3_scale (map->origin, -1));
  return inverse;
}

static MtUnionSolid
describe_primitive (MtLump lump)
{
  const double half = 0.5 - lump.cap;
  const double straight = G_PI / 2 * half;
  const double ends = G_PI / 3 * lump.cap;
  const double across = (straight / 16 + ends / 20) / (straight + ends);
  const double along = (straight * half * half / 3 +
                        ends * (half * half + 0.75 * half * lump.cap + lump.cap * lump.cap / 5)) /
                       (straight + ends);

  /* At a size of 1: the volume, and the mean square of each coordinate. */
  const double figures[][4] = {
    [MT_LUMP_CAPSULE] = { straight + ends, across, across, along },
    [MT_LUMP_BOX] = { 1, 1 / 12.0, 1 / 12.0, 1 / 12.0 },
    [MT_LUMP_CYLINDER] = { G_PI / 4, 1 / 16.0, 1 / 16.0, 1 / 12.0 },
    [MT_LUMP_SPHERE] = { G_PI / 6, 1 / 20.0, 1 / 20.0, 1 / 20.0 },
  };
  MtMass body = { .mass = figures[lump.kind][0] * fabs (mt_transform_determinant (&lump.map)),
                  .centre = lump.map.origin };

  for (int i = 0; i < 3; i++)
    body.inertia =
      mt_tensor_add (body.inertia, mt_tensor_scale (mt_tensor_of_point (lump.map.axes[i]),
                                                    body.mass * figures[lump.kind][i + 1]));

  return (MtUnionSolid){ .lump = lump,
                         .body = body,
                         .box = mt_box_transform (CUBE, &lump.map),
                         .unmap = invert (&lump.map) };
}

static MtUnionSolid
describe_shell (const MtUnionSolids *self, MtLump lump)
{
  const MtShell *shell = mt_interior_shell (self->interior, lump.shell);
  MtUnionSolid solid = {
    .lump = lump, .body = shell->body, .box = shell->box, .tangled = shell->tangled
  };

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

static MtBox
get_solid_box (guint index, gconstpointer data)
{
  return mt_union_solids_at (data, index)->box;
}

static gboolean
join_solid (guint index, gpointer data)
{
  const Grouping *self = data;

  if (index < self->current && self->leaders[index] != self->leaders[self->current] &&
      mt_box_separation (get_solid_box (index, self->solids),
                         get_solid_box (self->current, self->solids)) < -self->touch)
    mt_sets_unite (self->leaders, index, self->current);

  return FALSE;
}

static void
find_groups (MtUnionSolids *self)
{
  g_autofree guint32 *leaders = mt_sets_new (self->solids->len);

  self->tree = mt_box_tree_new (self->solids->len, get_solid_box, self);
  for (guint i = 0; i < self->solids->len; i++) {
    const MtBox box = get_solid_box (i, self);

    mt_box_tree_search (self->tree, box, join_solid,
                        &(Grouping){ self, leaders, i, TOUCH * mt_box_diagonal (box) });
  }

  for (guint i = 0; i < self->solids->len; i++)
    g_array_index (self->solids, MtUnionSolid, i).group = mt_sets_find (leaders, i);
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
    const MtUnionSolid solid = interior && lump.kind == MT_LUMP_SHELL ? describe_shell (self, lump)
                                                                      : describe_primitive (lump);

    if (solid.body.mass > 0)
      g_array_append_val (self->solids, solid);
  }

  g_array_sort (self->solids, compare_larger_first);
  if (self->solids->len > 0)
    find_groups (self);
  return self;
}

void
mt_union_solids_free (MtUnionSolids *self)
{
  g_clear_pointer (&self->tracer, mt_shell_tracer_free);
  g_clear_pointer (&self->tree, mt_box_tree_free);
  g_array_unref (self->solids);
  g_array_unref (self->crossings);
  g_free (self->next_cavity);
  g_free (self);
}

MtBox
mt_union_solids_get_box (const MtUnionSolids *self, guint index, const MtTransform *frame)
{
  const MtLump *lump = &mt_union_solids_at (self, index)->lump;

  if (lump->kind != MT_LUMP_SHELL) {
    const MtTransform map = mt_transform_relative (frame, &lump->map);

    return mt_box_transform (CUBE, &map);
  }

  const MtShell *shell = mt_interior_shell (self->interior, lump->shell);
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < shell->count; i++) {
    const MtTriangle triangle = mt_interior_triangle (self->interior, shell->first + i);

    for (int k = 0; k < 3; k++)
      box = mt_box_include (box, mt_transform_local_point (frame, triangle.corners[k]));
  }

  return box;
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

/* It is convex, so the ray's way through it is one piece. */
static MtSpan
trace_capsule (double cap, MtVec3 start, MtVec3 pace)
{
  const MtBox middle = { { -0.5, -0.5, cap - 0.5 }, { 0.5, 0.5, 0.5 - cap } };
  MtSpan whole =
    mt_box_clip_ray (middle, (MtRay){ start, pace },
                     trace_ball (mt_vec3 (start.x, start.y, 0), mt_vec3 (pace.x, pace.y, 0)));

  whole = mt_span_is_empty (whole) ? MT_SPAN_EMPTY : whole;
  for (int side = -1; side <= 1; side += 2) {
    const MtSpan end =
      trace_ball (mt_vec3 (start.x, start.y, (start.z - side * (0.5 - cap)) / (2 * cap)),
                  mt_vec3 (pace.x, pace.y, pace.z / (2 * cap)));

    if (!mt_span_is_empty (end))
      whole = mt_span_include (mt_span_include (whole, end.from), end.to);
  }

  return whole;
}

static MtSpan
trace_primitive (const MtUnionSolid *solid, MtRay ray)
{
  const MtLump *lump = &solid->lump;
  const MtVec3 start = mt_transform_point (&solid->unmap, ray.origin);
  const MtVec3 pace = mt_transform_direction (&solid->unmap, ray.direction);

  if (lump->kind == MT_LUMP_SPHERE)
    return trace_ball (start, pace);
  if (lump->kind == MT_LUMP_CAPSULE)
    return trace_capsule (lump->cap, start, pace);

  return mt_box_clip_ray (CUBE, (MtRay){ start, pace },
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
  const MtLump *lump = &mt_union_solids_at (self, index)->lump;

  g_array_set_size (spans, 0);
  if (lump->kind == MT_LUMP_SHELL) {
    trace_shell (self, lump->shell, ray, spans, excess);
    return;
  }

  const MtSpan span = trace_primitive (mt_union_solids_at (self, index), ray);

  if (span.from < span.to)
    g_array_append_val (spans, span);
}
