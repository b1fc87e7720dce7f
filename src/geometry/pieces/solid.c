#include "geometry/pieces/solid.h"

#include "geometry/polytope.h"
#include "geometry/topology.h"

/* Open faces enclose the points that they wrap half way round. This leaves a margin for the tree's
 * error, and for a boundary that curves between the points where it is looked for. */
#define ENCLOSED 0.4
#define SURELY_ENCLOSED 0.6

/* A ray starts this share of the size clear of its own face. */
#define LIFT 1e-7

MtSolid *
mt_solid_new (const MtMesh *mesh)
{
  MtSolid *solid = g_new0 (MtSolid, 1);
  GArray *sealed = g_array_new (FALSE, FALSE, sizeof (MtTriangle));
  GArray *open = g_array_new (FALSE, FALSE, sizeof (MtTriangle));

  solid->mesh = mesh;
  solid->size = mt_box_diagonal (mesh->bounds);
  solid->faces = mt_patches_find (mesh);
  solid->normals = g_new (MtVec3, mesh->n_faces);

  for (guint i = 0; i < mesh->n_faces; i++) {
    MtTriangle t = mt_mesh_triangle (mesh, i);

    if (solid->faces[i].reversed)
      t = (MtTriangle){ { t.corners[0], t.corners[2], t.corners[1] } };

    solid->normals[i] = mt_triangle_normal (&t);
    g_array_append_val (solid->faces[i].sealed ? sealed : open, t);
  }

  solid->closed = open->len == 0 || mt_mesh_get_topology (mesh)->closed;
  solid->sealed = mt_winding_tree_new (sealed);
  solid->open = mt_winding_tree_new (open);
  return solid;
}

void
mt_solid_free (MtSolid *solid)
{
  mt_winding_tree_free (solid->sealed);
  mt_winding_tree_free (solid->open);
  g_free (solid->faces);
  g_free (solid->normals);
  g_free (solid);
}

static gboolean
is_in_hull (const MtMesh *mesh, MtVec3 point)
{
  const GArray *planes = mt_mesh_get_polytope (mesh)->planes;

  for (guint i = 0; i < planes->len; i++)
    if (mt_half_space_height (g_array_index (planes, MtHalfSpace, i), point) > 0)
      return FALSE;

  return TRUE;
}

gboolean
mt_solid_contains (const MtSolid *solid, MtVec3 point)
{
  if (mt_box_gap (solid->mesh->bounds, (MtBox){ point, point }) > 0)
    return FALSE;
  if (mt_winding_tree_number (solid->sealed, point) > 0.5)
    return TRUE;

  const double winding = fabs (mt_winding_tree_number (solid->open, point));

  return winding > SURELY_ENCLOSED || (winding > ENCLOSED && is_in_hull (solid->mesh, point));
}

MtWindingHit
mt_solid_cast (const MtSolid *solid, MtRay ray, double limit)
{
  MtWindingHit hit = { limit, FALSE };

  mt_winding_tree_cast (solid->sealed, ray, &hit);
  mt_winding_tree_cast (solid->open, ray, &hit);
  return hit;
}

double
mt_solid_free_run (const MtSolid *solid, MtRay ray)
{
  ray.origin = mt_vec3_step (ray.origin, ray.direction, LIFT * solid->size);

  const MtWindingHit hit = mt_solid_cast (solid, ray, INFINITY);

  /* The back of a sheet can be met from the open. */
  const gboolean buried =
    hit.from_behind &&
    (solid->closed ||
     mt_solid_contains (solid, mt_vec3_step (ray.origin, ray.direction, hit.distance / 2)));

  return buried ? 0 : hit.distance;
}
