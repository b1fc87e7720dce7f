#include "geometry/convex-decomposition/solid.h"

#include "geometry/interior.h"
#include "geometry/interior/soup.h"

/* A ray starts this share of the size clear of its own face. */
#define LIFT 1e-7

/* Each side of each shell is a run of its own. */
static void
add_side (MtSoup *soup, const MtInterior *interior, guint index, guint back, GArray *triangles)
{
  const MtShell *shell = mt_interior_shell (interior, index);
  const guint count = shell->count - (mt_shell_is_solid (shell) ? 0 : shell->n_caps);

  for (guint i = 0; i < count; i++) {
    const guint32 *at = g_array_index (interior->faces, MtShellFace, shell->first + i).at;
    const MtSoupFace face = { .at = { at[0], at[1 + back], at[2 - back] },
                              .run = 2 * index + back };
    const MtTriangle triangle = mt_soup_triangle (soup, &face);

    g_array_append_val (soup->faces, face);
    if (!back)
      g_array_append_val (triangles, triangle);
  }
}

static MtSolidWall *
describe_walls (const MtSoup *soup)
{
  MtSolidWall *walls = g_new0 (MtSolidWall, soup->faces->len);

  for (guint32 face = 0; face < soup->faces->len; face++) {
    const MtTriangle triangle = mt_soup_triangle (soup, mt_soup_face (soup, face));

    walls[face].normal = mt_triangle_normal (&triangle);
    for (guint32 half = 3 * face; half < 3 * face + 3; half++)
      walls[face].neighbours[half % 3] =
        mt_soup_is_paired (soup, half) ? soup->ring[half] / 3 : MT_NO_FACE;
  }

  return walls;
}

/* @extra may be NULL. */
static MtMesh *
make_mesh (const MtSoup *soup, const MtMesh *extra)
{
  GArray *vertices = g_array_copy (soup->points);
  GArray *faces = g_array_sized_new (FALSE, FALSE, sizeof (MtFace), soup->faces->len);

  for (guint i = 0; i < soup->faces->len; i++) {
    MtFace face = { 0 };

    for (int k = 0; k < 3; k++)
      face.corners[k].vertex = mt_soup_face (soup, i)->at[k];
    g_array_append_val (faces, face);
  }

  if (extra)
    g_array_append_vals (vertices, extra->vertices, extra->n_vertices);

  for (guint i = 0; extra && i < extra->n_faces; i++) {
    MtFace face = extra->faces[i];

    for (int k = 0; k < 3; k++)
      face.corners[k].vertex += soup->points->len;
    g_array_append_val (faces, face);
  }

  return mt_mesh_new_take (vertices, faces);
}

MtDecomposedSolid *
mt_solid_new (const MtMesh *mesh)
{
  const MtInterior *interior = mt_mesh_get_interior (mesh);
  g_auto (MtSoup) soup = { .points = interior->points,
                           .faces = g_array_new (FALSE, FALSE, sizeof (MtSoupFace)) };
  GArray *solids = g_array_new (FALSE, FALSE, sizeof (MtTriangle));
  GArray *skins = g_array_new (FALSE, FALSE, sizeof (MtTriangle));
  MtDecomposedSolid *solid = g_new0 (MtDecomposedSolid, 1);
  guint n_kept = 0;

  for (guint i = 0; i < interior->shells->len; i++) {
    const MtShell *shell = mt_interior_shell (interior, i);

    n_kept += shell->count - shell->n_caps;
    if (!mt_shell_is_solid (shell)) {
      add_side (&soup, interior, i, 0, skins);
      add_side (&soup, interior, i, 1, skins);
    } else if (shell->cavity_of == MT_NO_SHELL) {
      add_side (&soup, interior, i, 0, solids);
    }
  }

  mt_soup_connect (&soup, MT_SOUP_RUNS_APART);
  solid->mesh =
    make_mesh (&soup, n_kept != mesh->n_faces || interior->crack_width > 0 ? mesh : NULL);
  solid->walls = describe_walls (&soup);
  solid->n_walls = soup.faces->len;
  solid->size = mt_box_diagonal (mesh->bounds);
  solid->solids = mt_winding_tree_new (solids);
  solid->skins = mt_winding_tree_new (skins);
  return solid;
}

void
mt_solid_free (MtDecomposedSolid *solid)
{
  mt_winding_tree_free (solid->solids);
  mt_winding_tree_free (solid->skins);
  mt_mesh_unref (solid->mesh);
  g_free (solid->walls);
  g_free (solid);
}

gboolean
mt_solid_contains (const MtDecomposedSolid *solid, MtVec3 point)
{
  return mt_box_holds (solid->mesh->bounds, point) &&
         fabs (mt_winding_tree_number (solid->solids, point)) > 0.5;
}

double
mt_solid_free_run (const MtDecomposedSolid *solid, MtRay ray)
{
  MtWindingHit hit = { INFINITY, FALSE };

  ray.origin = mt_vec3_step (ray.origin, ray.direction, LIFT * solid->size);
  mt_winding_tree_cast (solid->solids, ray, &hit);
  if (hit.from_behind)
    return 0;

  mt_winding_tree_cast (solid->skins, ray, &hit);
  return hit.distance;
}
