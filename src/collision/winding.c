#include "collision/winding.h"

#include "collision/kernel/kernel.h"

typedef struct {
  MtRaySearch search; /* It is ended where the ray grazes an edge. */
  int count;
} Crossings;

static void
count_crossing (MtRaySearch *search, guint face)
{
  const MtTriangle triangle = mt_mesh_triangle (search->mesh, face);
  MtSpan sides = MT_SPAN_EMPTY;
  MtVec3 corners[3];
  double noise = 0;

  for (int i = 0; i < 3; i++) {
    corners[i] = mt_vec3_sub (triangle.corners[i], search->ray.origin);
    noise += 1e-14 * mt_vec3_dot (corners[i], corners[i]);
  }
  for (int i = 0; i < 3; i++)
    sides = mt_span_include (
      sides, mt_vec3_dot (search->ray.direction, mt_vec3_cross (corners[i], corners[(i + 1) % 3])));

  if (sides.from < -noise && sides.to > noise)
    return;

  if (sides.from <= noise && sides.to >= -noise)
    search->length = -1;
  else if (sides.from * mt_vec3_dot (corners[0], mt_triangle_cross (&triangle)) > 0)
    ((Crossings *) search)->count += sides.from > 0 ? 1 : -1;
}

int
mt_winding_number (const MtMesh *mesh, MtVec3 point)
{
  /* Directions that no designer would draw. */
  static const MtVec3 directions[] = { { 0.5377, 0.8339, -0.1245 },
                                       { -0.3188, 0.4336, 0.8428 },
                                       { 0.7254, -0.6303, 0.2767 } };

  for (gsize i = 0; i < G_N_ELEMENTS (directions); i++) {
    Crossings crossings = { .search = { .mesh = mesh,
                                        .ray = { point, mt_vec3_normalize (directions[i]) },
                                        .length = INFINITY,
                                        .visit = count_crossing } };

    mt_kernel_get ()->along (&crossings.search);
    if (crossings.search.length > 0)
      return crossings.count;
  }

  return 0;
}
