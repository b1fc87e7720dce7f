/* Rays leave a vessel through its caps. It is shut if nearly all of them are stopped. */
#include "geometry/interior/lids.h"

#include "geometry/box-tree.h"
#include "geometry/interior/crossings.h"
#include "geometry/interior/holes.h"

#define RAYS 40
#define MOST_ESCAPING 4

/* In shares of the vessel's size: any face this near the cap stops a ray, and so does the inner
 * side of one this far away. */
#define NEAR 0.02
#define FAR 0.75

#define GOLDEN_RATIO 0.6180339887498949

typedef struct {
  const MtInterior *interior;
  const GArray *runs;
  MtShellTracer *tracer;
  GArray *crossings;
  const MtShell *vessel;
  double size;
  MtRay ray;
} Lids;

static gboolean
stops_ray (guint index, gpointer data)
{
  const Lids *self = data;
  const MtShell *shell = mt_interior_shell (self->interior, index);
  const guint end = shell->first + shell->count - (mt_shell_is_solid (shell) ? 0 : shell->n_caps);
  MtCrossing first = { .distance = INFINITY };

  if (shell == self->vessel ||
      mt_shell_get_body (shell, self->runs) != mt_shell_get_body (self->vessel, self->runs))
    return FALSE;

  mt_shell_tracer_cross (self->tracer, index, self->ray, g_array_set_size (self->crossings, 0));
  for (guint i = 0; i < self->crossings->len; i++) {
    const MtCrossing *crossing = &g_array_index (self->crossings, MtCrossing, i);

    if (crossing->face < end && crossing->distance > -NEAR * self->size &&
        crossing->distance < first.distance)
      first = *crossing;
  }

  return first.distance <
         (first.step < 0 && shell->kind != MT_SHELL_SHEET ? FAR : NEAR) * self->size;
}

static double
add_areas (const MtInterior *interior, guint first, guint count)
{
  double area = 0;

  for (guint i = first; i < first + count; i++) {
    const MtTriangle triangle = mt_interior_triangle (interior, i);

    area += mt_triangle_area (&triangle);
  }

  return area;
}

/* The rays of a cap start at different places, and lean different ways. */
static MtRay
make_ray (const MtTriangle *cap, guint number)
{
  const double turn = fmod ((number + 0.5) * GOLDEN_RATIO, 1);
  const double out = sqrt (fmod ((number + 0.5) * G_SQRT2, 1));
  const MtVec3 normal = mt_triangle_normal (cap);
  const MtVec3 x = mt_vec3_perpendicular (normal);
  const MtVec3 lean =
    mt_vec3_step (mt_vec3_scale (x, cos (number)), mt_vec3_cross (normal, x), sin (number));

  return (MtRay){
    mt_vec3_mix (cap->corners[0], mt_vec3_mix (cap->corners[1], cap->corners[2], turn), out),
    mt_vec3_normalize (mt_vec3_step (normal, lean, 0.5)),
  };
}

static gboolean
is_shut (Lids *self, const MtBoxTree *tree)
{
  const MtShell *vessel = self->vessel;
  const guint n_own = vessel->count - vessel->n_caps;
  const double missing = add_areas (self->interior, vessel->first + n_own, vessel->n_caps);
  const MtSpan range = { -NEAR * self->size, FAR * self->size };
  double passed = 0;
  guint rays = 0;
  guint escaped = 0;

  if (missing >= MT_MOST_MISSING * add_areas (self->interior, vessel->first, n_own))
    return FALSE;

  for (guint i = n_own; i < vessel->count && escaped <= MOST_ESCAPING; i++) {
    const MtTriangle cap = mt_interior_triangle (self->interior, vessel->first + i);

    passed += mt_triangle_area (&cap);
    for (; (rays + 0.5) * missing < passed * RAYS; rays++) {
      self->ray = make_ray (&cap, rays);
      escaped += !mt_box_tree_trace (tree, self->ray, range, stops_ray, self);
    }
  }

  return escaped <= MOST_ESCAPING;
}

void
mt_interior_find_lids (MtInterior *interior, const GArray *runs)
{
  if (interior->shells->len < 2)
    return;

  g_autoptr (MtBoxTree) tree = mt_interior_make_tree (interior);
  g_autoptr (MtShellTracer) tracer = mt_shell_tracer_new (interior);
  g_autoptr (GArray) crossings = g_array_new (FALSE, FALSE, sizeof (MtCrossing));
  g_autofree guint8 *shut = g_new0 (guint8, interior->shells->len);
  Lids self = { .interior = interior, .runs = runs, .tracer = tracer, .crossings = crossings };

  for (guint i = 0; i < interior->shells->len; i++) {
    self.vessel = mt_interior_shell (interior, i);
    self.size = mt_box_diagonal (self.vessel->box);
    shut[i] = self.vessel->kind == MT_SHELL_VESSEL && is_shut (&self, tree);
  }

  for (guint i = 0; i < interior->shells->len; i++)
    if (shut[i])
      mt_interior_shell (interior, i)->kind = MT_SHELL_REPAIRED;
}
