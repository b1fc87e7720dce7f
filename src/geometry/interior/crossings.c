#include "geometry/interior/crossings.h"

struct MtShellTracer {
  const MtInterior *interior;
  MtBoxTree **trees;
  guint n_trees;
};

typedef struct {
  const MtInterior *interior;
  guint first; /* The shell's first face. */
  MtRay ray;
  MtVec3 across[2];
  GArray *crossings;
} Line;

static MtBox
get_shell_box (guint shell, gconstpointer data)
{
  return mt_interior_shell (data, shell)->box;
}

MtBoxTree *
mt_interior_make_tree (const MtInterior *interior)
{
  return mt_box_tree_new (interior->shells->len, get_shell_box, interior);
}

MtShellTracer *
mt_shell_tracer_new (const MtInterior *interior)
{
  MtShellTracer *tracer = g_new0 (MtShellTracer, 1);

  tracer->interior = interior;
  tracer->n_trees = interior->shells->len;
  tracer->trees = g_new0 (MtBoxTree *, tracer->n_trees);
  return tracer;
}

void
mt_shell_tracer_free (MtShellTracer *tracer)
{
  for (guint i = 0; i < tracer->n_trees; i++)
    g_clear_pointer (&tracer->trees[i], mt_box_tree_free);

  g_free ((gpointer) tracer->trees);
  g_free (tracer);
}

static MtBox
get_face_box (guint face, gconstpointer data)
{
  const Line *line = data;
  const MtTriangle triangle = mt_interior_triangle (line->interior, line->first + face);

  return mt_triangle_bounds (&triangle);
}

/* Two faces work out the same number for the edge that they share, so no line slips between. */
static gboolean
cross_face (guint face, gpointer data)
{
  const Line *line = data;
  const MtTriangle triangle = mt_interior_triangle (line->interior, line->first + face);
  MtVec3 seen[3];

  for (int k = 0; k < 3; k++) {
    const MtVec3 offset = mt_vec3_sub (triangle.corners[k], line->ray.origin);

    seen[k] = mt_vec3 (mt_vec3_dot (offset, line->across[0]), mt_vec3_dot (offset, line->across[1]),
                       mt_vec3_dot (offset, line->ray.direction));
  }

  const double a = seen[1].x * seen[2].y - seen[1].y * seen[2].x;
  const double b = seen[2].x * seen[0].y - seen[2].y * seen[0].x;
  const double c = seen[0].x * seen[1].y - seen[0].y * seen[1].x;

  if ((a > 0 && b > 0 && c > 0) || (a < 0 && b < 0 && c < 0)) {
    const MtCrossing crossing = { (a * seen[0].z + b * seen[1].z + c * seen[2].z) / (a + b + c),
                                  line->first + face, a < 0 ? 1 : -1 };

    g_array_append_val (line->crossings, crossing);
  }

  return FALSE;
}

void
mt_shell_tracer_cross (MtShellTracer *tracer, guint shell, MtRay ray, GArray *crossings)
{
  const MtShell *own = mt_interior_shell (tracer->interior, shell);
  const MtVec3 across = mt_vec3_perpendicular (ray.direction);
  Line line = {
    tracer->interior, own->first, ray, { across, mt_vec3_cross (ray.direction, across) }, crossings
  };

  if (!tracer->trees[shell])
    tracer->trees[shell] = mt_box_tree_new (own->count, get_face_box, &line);

  mt_box_tree_trace (tracer->trees[shell], ray, MT_SPAN_ALL, cross_face, &line);
}

gboolean
mt_shell_tracer_encloses (MtShellTracer *tracer, guint shell, MtVec3 point)
{
  /* A direction that no designer would draw. */
  const MtRay ray = { point, mt_vec3_normalize (mt_vec3 (0.5377, 0.8339, -0.1245)) };
  g_autoptr (GArray) crossings = g_array_new (FALSE, FALSE, sizeof (MtCrossing));
  int winding = 0;

  mt_shell_tracer_cross (tracer, shell, ray, crossings);
  for (guint i = 0; i < crossings->len; i++)
    if (g_array_index (crossings, MtCrossing, i).distance < 0)
      winding += g_array_index (crossings, MtCrossing, i).step;

  return winding != 0;
}
