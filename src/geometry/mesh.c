#include "geometry/mesh.h"

#include "base/limits.h"

MtMesh *
mt_mesh_new_take (GArray *vertices, GArray *faces)
{
  const guint n_vertices = vertices->len;
  const guint n_faces = faces->len;

  return mt_mesh_new_take_data ((MtVec3 *) g_array_free (vertices, FALSE), n_vertices,
                                (MtFace *) g_array_free (faces, FALSE), n_faces);
}

MtMesh *
mt_mesh_new_take_data (MtVec3 *vertices, guint n_vertices, MtFace *faces, guint n_faces)
{
  MtMesh *mesh = g_atomic_rc_box_new0 (MtMesh);

  mesh->n_vertices = n_vertices;
  mesh->vertices = g_renew (MtVec3, vertices, n_vertices);
  mesh->n_faces = n_faces;
  mesh->faces = g_renew (MtFace, faces, n_faces);
  mesh->derived = g_new0 (MtMeshDerived, MT_MESH_N_SLOTS);

  mesh->bounds = MT_BOX_EMPTY;
  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    mesh->bounds = mt_box_join (mesh->bounds, mt_triangle_bounds (&triangle));
  }

  return mesh;
}

MtMesh *
mt_mesh_ref (const MtMesh *mesh)
{
  return g_atomic_rc_box_acquire ((MtMesh *) mesh);
}

static void
clear_mesh (gpointer data)
{
  MtMesh *mesh = data;

  for (int slot = 0; slot < MT_MESH_N_SLOTS; slot++)
    if (mesh->derived[slot].value)
      mesh->derived[slot].destroy (mesh->derived[slot].value);

  g_free (mesh->derived);
  g_clear_pointer (&mesh->runs, g_array_unref);
  g_clear_pointer (&mesh->groups, g_array_unref);
  g_clear_pointer (&mesh->circles, g_array_unref);
  g_clear_pointer (&mesh->maps, g_array_unref);
  g_clear_pointer (&mesh->images, g_ptr_array_unref);
  g_free (mesh->vertices);
  g_free (mesh->faces);
}

void
mt_mesh_unref (MtMesh *mesh)
{
  g_atomic_rc_box_release_full (mesh, clear_mesh);
}

void
mt_mesh_add_circle (MtMesh *mesh, MtMeshCircle circle)
{
  if (!mesh->circles)
    mesh->circles = g_array_new (FALSE, FALSE, sizeof (MtMeshCircle));
  g_array_append_val (mesh->circles, circle);
}

guint16
mt_images_add (GPtrArray **images, const MtImage *image)
{
  guint index;

  if (!image)
    return 0;
  if (!*images)
    *images = g_ptr_array_new_with_free_func ((GDestroyNotify) mt_image_unref);
  if (g_ptr_array_find (*images, image, &index))
    return (guint16) (index + 1);
  if ((*images)->len >= MT_MAX_IMAGES)
    return 0;

  g_ptr_array_add (*images, mt_image_ref (image));
  return (guint16) (*images)->len;
}

void
mt_mesh_add_map (MtMesh *mesh, const MtMesh *from, guint face)
{
  if (!from->maps)
    return;

  MtFaceMap map = g_array_index (from->maps, MtFaceMap, face);

  if (!mesh->maps)
    mesh->maps = g_array_new (FALSE, TRUE, sizeof map);
  map.image = mt_images_add (&mesh->images, mt_mesh_get_image (from, face));
  g_array_append_val (mesh->maps, map);
}

gconstpointer
mt_mesh_derive_with (const MtMesh *mesh, MtMeshSlot slot, MtMeshDeriveWithFunc derive,
                     gconstpointer data, GDestroyNotify destroy)
{
  MtMeshDerived *derived = &mesh->derived[slot];

  if (g_once_init_enter (&derived->value)) {
    derived->destroy = destroy;
    g_once_init_leave (&derived->value, derive (mesh, data));
  }

  return derived->value;
}

static gpointer
derive_plainly (const MtMesh *mesh, gconstpointer derive)
{
  return (*(const MtMeshDeriveFunc *) derive) (mesh);
}

gconstpointer
mt_mesh_derive (const MtMesh *mesh, MtMeshSlot slot, MtMeshDeriveFunc derive,
                GDestroyNotify destroy)
{
  return mt_mesh_derive_with (mesh, slot, derive_plainly, (gconstpointer) &derive, destroy);
}

double
mt_mesh_area (const MtMesh *mesh)
{
  double area = 0;

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    area += mt_triangle_area (&triangle);
  }

  return area;
}

double
mt_mesh_volume (const MtMesh *mesh)
{
  const MtVec3 apex = mt_box_centre (mesh->bounds);
  double volume = 0;

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    volume += mt_vec3_dot (mt_vec3_sub (triangle.corners[0], apex), mt_triangle_cross (&triangle));
  }

  return volume / 6;
}

MtSpan
mt_mesh_project (const MtMesh *mesh, MtVec3 axis)
{
  MtSpan span = MT_SPAN_EMPTY;

  for (guint i = 0; i < mesh->n_faces; i++)
    for (int k = 0; k < 3; k++)
      span = mt_span_include (span,
                              mt_vec3_dot (mesh->vertices[mesh->faces[i].corners[k].vertex], axis));

  return span;
}

static guint8
to_byte (double share)
{
  return (guint8) lround (255 * fmin (fmax (share, 0), 1));
}

MtColour
mt_colour_from_shares (double red, double green, double blue, double alpha)
{
  return (MtColour){ to_byte (red), to_byte (green), to_byte (blue), to_byte (alpha) };
}

gboolean
mt_mesh_has_many_colours (const MtMesh *mesh)
{
  for (guint i = 1; i < mesh->n_faces; i++)
    if (!mt_colour_equal (mesh->faces[i].corners[0].colour, mesh->faces[0].corners[0].colour))
      return TRUE;

  return FALSE;
}
