#include "support/awkward.h"

#include "support/random.h"
#include "support/solids.h"

const char *const mt_awkward_names[] = { "ring",   "slivers", "no-area",    "coplanar", "identical",
                                         "blocks", "hollow",  "inside-out", "open" };

static MtTriangle
draw_triangle (MtAwkwardKind kind, GRand *random, guint index)
{
  const MtVec3 a = mt_random_point (random, 0.4);
  const MtVec3 b = mt_vec3_add (a, mt_random_point (random, 0.3));
  const MtVec3 c = mt_vec3_add (a, mt_random_point (random, 0.3));
  const MtVec3 between = mt_vec3_mix (a, b, index % 2 ? 1 : 0.3);
  const MtVec3 aside = mt_random_point (random, pow (10, -3.0 - index % 9));

  switch (kind) {
  case MT_AWKWARD_SLIVERS:
    return (MtTriangle){ { a, b, mt_vec3_add (between, aside) } };
  case MT_AWKWARD_NO_AREA:
    return index % 3 == 0 ? (MtTriangle){ { a, a, a } }
                          : (MtTriangle){ { a, b, index % 7 == 1 ? c : between } };
  case MT_AWKWARD_COPLANAR:
    return (MtTriangle){ { { a.x, a.y, 0 }, { b.x, b.y, 0 }, { c.x, c.y, 0 } } };
  default:
    return (MtTriangle){ { { -0.5, 0, 0.1 }, { 0.5, 0.1, 0 }, { 0, 0.4, -0.3 } } };
  }
}

/* Cubes in every other cell of a grid. */
static void
add_blocks (GArray *corners, guint count)
{
  const guint side = (guint) ceil (cbrt (count));
  const double edge = 1.0 / (2 * side - 1);
  g_autoptr (MtMesh) cube =
    mt_solid_box (mt_vec3 (-0.5, -0.5, -0.5), mt_vec3 (edge - 0.5, edge - 0.5, edge - 0.5));

  for (guint i = 0; i < count; i++) {
    const guint cell[] = { i % side, i / side % side, i / side / side };
    const MtVec3 at = mt_vec3_scale (mt_vec3 (cell[0], cell[1], cell[2]), 2 * edge);
    const MtBody body = { cube, mt_transform_translation (at) };

    for (guint k = 0; k < cube->n_faces; k++)
      g_array_append_vals (corners, mt_solid_triangle (&body, k).corners, 3);
  }
}

/* NULL for the kinds that are made triangle by triangle. */
static MtMesh *
make_surface (MtAwkwardKind kind, guint count)
{
  const guint steps = (guint) sqrt (count / 2.0);

  switch (kind) {
  case MT_AWKWARD_RING:
    return mt_solid_torus (0.35, 0.15, steps + 2, steps - 1);
  case MT_AWKWARD_HOLLOW:
    return mt_solid_join (mt_solid_box (mt_vec3 (-0.5, -0.5, -0.5), mt_vec3 (0.5, 0.5, 0.5)),
                          mt_solid_inside_out (mt_solid_ball (0.4, steps, steps)));
  case MT_AWKWARD_INSIDE_OUT:
    return mt_solid_inside_out (mt_solid_tube (0, 0.5, 1, count / 4));
  case MT_AWKWARD_OPEN:
    return mt_solid_ball (0.5, steps + 1, steps + 1);
  default:
    return NULL;
  }
}

MtMesh *
mt_awkward_new (MtAwkwardKind kind, GRand *random, guint count, double size, MtVec3 middle)
{
  g_autoptr (GArray) corners = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  g_autoptr (MtMesh) surface = make_surface (kind, count);

  if (surface)
    for (guint i = kind == MT_AWKWARD_OPEN ? count / 6 : 0; i < surface->n_faces; i++)
      g_array_append_vals (corners, mt_mesh_triangle (surface, i).corners, 3);
  else if (kind == MT_AWKWARD_BLOCKS)
    add_blocks (corners, count / 12);
  else
    for (guint i = 0; i < count; i++)
      g_array_append_vals (corners, draw_triangle (kind, random, i).corners, 3);

  for (guint i = 0; i < corners->len; i++)
    g_array_index (corners, MtVec3, i) =
      mt_vec3_step (middle, g_array_index (corners, MtVec3, i), size);

  return mt_solid_soup (corners);
}
