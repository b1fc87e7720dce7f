#include "geometry/builder.h"

#include "base/error.h"
#include "base/limits.h"
#include "geometry/polygon.h"

struct MtMeshBuilder {
  GArray *vertices;
  GArray *faces;
  GArray *runs;

  /* The current patch. */
  MtTransform transform;
  gboolean mirrored;
  float crease;
  guint32 first_vertex;
};

static void
clear_run (gpointer data)
{
  MtMeshRun *run = data;

  g_clear_pointer (&run->name, g_ref_string_release);
}

MtMeshBuilder *
mt_mesh_builder_new (void)
{
  MtMeshBuilder *builder = g_new0 (MtMeshBuilder, 1);

  builder->vertices = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  builder->faces = g_array_new (FALSE, FALSE, sizeof (MtFace));
  builder->runs = g_array_new (FALSE, FALSE, sizeof (MtMeshRun));
  g_array_set_clear_func (builder->runs, clear_run);
  mt_mesh_builder_begin (builder, MT_TRANSFORM_IDENTITY, MT_DEFAULT_CREASE);

  return builder;
}

void
mt_mesh_builder_free (MtMeshBuilder *builder)
{
  g_clear_pointer (&builder->vertices, g_array_unref);
  g_clear_pointer (&builder->faces, g_array_unref);
  g_clear_pointer (&builder->runs, g_array_unref);
  g_free (builder);
}

void
mt_mesh_builder_mark (MtMeshBuilder *builder, guint body, const char *name)
{
  GArray *runs = builder->runs;
  const MtMeshRun run = { builder->faces->len, body, name ? g_ref_string_new_intern (name) : NULL };

  if (runs->len > 0 && g_array_index (runs, MtMeshRun, runs->len - 1).first_face == run.first_face)
    g_array_set_size (runs, runs->len - 1);
  g_array_append_val (runs, run);
}

void
mt_mesh_builder_begin (MtMeshBuilder *builder, MtTransform transform, double crease)
{
  builder->transform = transform;
  builder->mirrored = mt_transform_determinant (&transform) < 0;
  builder->crease = (float) crease;
  builder->first_vertex = builder->vertices->len;
}

guint32
mt_mesh_builder_add_vertex (MtMeshBuilder *builder, MtVec3 position)
{
  const MtVec3 mapped = mt_transform_point (&builder->transform, position);

  g_array_append_val (builder->vertices, mapped);
  return builder->vertices->len - 1 - builder->first_vertex;
}

static MtCorner
map_corner (const MtMeshBuilder *builder, MtCorner corner)
{
  MtVec3 normal = mt_vec3 (corner.normal[0], corner.normal[1], corner.normal[2]);

  corner.vertex += builder->first_vertex;
  g_assert (corner.vertex < builder->vertices->len);

  if (mt_vec3_equal (normal, MT_VEC3_ZERO))
    return corner;

  normal = mt_transform_normal (&builder->transform, normal);
  for (int i = 0; i < 3; i++)
    corner.normal[i] = mt_vec3_is_within (normal, 2) ? (float) mt_vec3_get (normal, i) : 0;

  return corner;
}

void
mt_mesh_builder_add_face (MtMeshBuilder *builder, MtCorner a, MtCorner b, MtCorner c)
{
  const MtFace face = {
    .corners = { map_corner (builder, a), map_corner (builder, builder->mirrored ? c : b),
                 map_corner (builder, builder->mirrored ? b : c) },
    .crease = builder->crease,
  };

  if (!mt_mesh_builder_is_full (builder))
    g_array_append_val (builder->faces, face);
}

void
mt_mesh_builder_add_polygon (MtMeshBuilder *builder, const MtCorner *corners, guint count)
{
  if (count == 3)
    mt_mesh_builder_add_face (builder, corners[0], corners[1], corners[2]);
  if (count <= 3)
    return;

  g_autofree MtVec3 *outline = g_new (MtVec3, count);

  for (guint i = 0; i < count; i++)
    outline[i] =
      g_array_index (builder->vertices, MtVec3, builder->first_vertex + corners[i].vertex);

  g_autofree MtEar *ears = mt_polygon_triangulate (outline, count);

  for (guint i = 0; i < count - 2; i++)
    mt_mesh_builder_add_face (builder, corners[ears[i].before], corners[ears[i].tip],
                              corners[ears[i].after]);
}

void
mt_mesh_builder_add_mesh (MtMeshBuilder *builder, const MtMesh *mesh, MtTransform transform)
{
  mt_mesh_builder_begin (builder, transform, 0);

  for (guint i = 0; i < mesh->n_vertices; i++)
    mt_mesh_builder_add_vertex (builder, mesh->vertices[i]);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtFace *face = &mesh->faces[i];

    builder->crease = face->crease;
    mt_mesh_builder_add_face (builder, face->corners[0], face->corners[1], face->corners[2]);
  }
}

gboolean
mt_mesh_builder_is_full (const MtMeshBuilder *builder)
{
  return builder->faces->len > MT_MAX_TRIANGLES || builder->vertices->len > 3 * MT_MAX_TRIANGLES;
}

static gboolean
check (const MtMeshBuilder *builder, const char *path, GError **error)
{
  if (mt_mesh_builder_is_full (builder))
    return mt_fail_at (error, path, 0, _ ("There are more triangles than the limit of %u."),
                       MT_MAX_TRIANGLES);
  if (builder->faces->len == 0)
    return mt_fail_at (error, path, 0, _ ("The file holds no triangles."));

  for (guint i = 0; i < builder->vertices->len; i++) {
    const MtVec3 vertex = g_array_index (builder->vertices, MtVec3, i);

    if (!mt_vec3_is_within (vertex, G_MAXDOUBLE))
      return mt_fail_at (error, path, 0, _ ("A coordinate is NaN or infinite."));
    if (!mt_vec3_is_within (vertex, MT_MAX_MAGNITUDE))
      return mt_fail_at (error, path, 0, _ ("A coordinate is beyond the limit of %.0f."),
                         MT_MAX_MAGNITUDE);
  }

  return TRUE;
}

MtMesh *
mt_mesh_builder_finish (MtMeshBuilder *builder, const char *path, GError **error)
{
  if (!check (builder, path, error))
    return NULL;

  g_autoptr (MtMesh) mesh =
    mt_mesh_new_take (g_steal_pointer (&builder->vertices), g_steal_pointer (&builder->faces));

  mesh->runs = g_steal_pointer (&builder->runs);
  if (!(mt_mesh_area (mesh) > 0)) {
    mt_fail_at (error, path, 0, _ ("The file holds no triangles with an area."));
    return NULL;
  }

  return g_steal_pointer (&mesh);
}
