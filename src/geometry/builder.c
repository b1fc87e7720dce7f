#include "geometry/builder.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/memory.h"
#include "geometry/polygon.h"

struct MtMeshBuilder {
  /* Plain arrays, since a GArray takes a call and a copy for each element. */
  MtVec3 *vertices;
  guint n_vertices, vertex_room;
  MtFace *faces;
  guint n_faces, face_room;
  GArray *runs;
  GArray *groups;
  GArray *circles;
  GArray *maps; /* Up to the last face that has one. */
  GPtrArray *images;
  guint16 image; /* Of the faces to come. */

  GArray *outline;      /* MtVec3, of the latest polygon. */
  gint64 cutting_steps; /* That are left; negative once they have run out. */

  /* The current patch. */
  MtTransform transform;
  MtTransform normal_transform;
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

static void
clear_group (gpointer data)
{
  MtMeshGroup *group = data;

  g_clear_pointer (&group->name, g_ref_string_release);
}

MtMeshBuilder *
mt_mesh_builder_new (void)
{
  MtMeshBuilder *builder = g_new0 (MtMeshBuilder, 1);

  builder->outline = g_array_new (FALSE, FALSE, sizeof (MtVec3));
  builder->cutting_steps = MT_MAX_CUTTING_STEPS;
  builder->runs = g_array_new (FALSE, FALSE, sizeof (MtMeshRun));
  g_array_set_clear_func (builder->runs, clear_run);
  builder->groups = g_array_new (FALSE, FALSE, sizeof (MtMeshGroup));
  g_array_set_clear_func (builder->groups, clear_group);
  builder->circles = g_array_new (FALSE, FALSE, sizeof (MtMeshCircle));
  mt_mesh_builder_begin (builder, MT_TRANSFORM_IDENTITY, MT_DEFAULT_CREASE);

  return builder;
}

void
mt_mesh_builder_free (MtMeshBuilder *builder)
{
  g_free (builder->vertices);
  g_free (builder->faces);
  g_array_unref (builder->outline);
  g_clear_pointer (&builder->runs, g_array_unref);
  g_clear_pointer (&builder->groups, g_array_unref);
  g_clear_pointer (&builder->circles, g_array_unref);
  g_clear_pointer (&builder->maps, g_array_unref);
  g_clear_pointer (&builder->images, g_ptr_array_unref);
  g_free (builder);
}

gboolean
mt_mesh_builder_reserve (MtMeshBuilder *builder, guint64 triangles, const char *path,
                         GError **error)
{
  const guint64 room = builder->n_faces + triangles;

  if (room > MT_MAX_TRIANGLES)
    return mt_fail_triangle_count (error, path, 0);
  if (room <= builder->face_room)
    return TRUE;

  /* The vertices and the topology will take about as much again as the faces. */
  MtFace *faces = g_try_renew (MtFace, builder->faces, 2 * room);

  if (!faces)
    return mt_fail_memory (error, path);

  builder->faces = mt_memory_prepare (g_renew (MtFace, faces, room), room * sizeof (MtFace));
  builder->face_room = (guint) room;
  return TRUE;
}

void
mt_mesh_builder_mark (MtMeshBuilder *builder, guint body, const char *name)
{
  GArray *runs = builder->runs;
  const MtMeshRun run = { builder->n_faces, body, name ? g_ref_string_new_intern (name) : NULL, 0 };

  if (runs->len > 0 && g_array_index (runs, MtMeshRun, runs->len - 1).first_face == run.first_face)
    g_array_set_size (runs, runs->len - 1);
  g_array_append_val (runs, run);
}

guint
mt_mesh_builder_add_group (MtMeshBuilder *builder, guint parent, const char *name)
{
  const MtMeshGroup group = { MIN (parent, builder->groups->len),
                              name ? g_ref_string_new_intern (name) : NULL };

  return g_array_append_val (builder->groups, group)->len;
}

gboolean
mt_mesh_builder_set_group (MtMeshBuilder *builder, guint group)
{
  if (builder->runs->len == 0 || group > builder->groups->len)
    return FALSE;

  g_array_index (builder->runs, MtMeshRun, builder->runs->len - 1).group = group;
  return TRUE;
}

void
mt_mesh_builder_begin (MtMeshBuilder *builder, MtTransform transform, double crease)
{
  builder->transform = transform;
  builder->mirrored = mt_transform_determinant (&transform) < 0;
  builder->crease = (float) crease;
  builder->first_vertex = builder->n_vertices;

  /* The cofactors: the inverse's transpose, but for its size. */
  for (int i = 0; i < 3; i++)
    builder->normal_transform.axes[i] =
      mt_vec3_scale (mt_vec3_cross (transform.axes[(i + 1) % 3], transform.axes[(i + 2) % 3]),
                     builder->mirrored ? -1 : 1);
}

static guint
grow (guint room)
{
  return room + room / 2 + 64;
}

guint32
mt_mesh_builder_add_vertex (MtMeshBuilder *builder, MtVec3 position)
{
  if (builder->n_vertices == builder->vertex_room) {
    builder->vertex_room = grow (builder->vertex_room);
    builder->vertices = g_renew (MtVec3, builder->vertices, builder->vertex_room);
    mt_memory_prepare (builder->vertices, builder->vertex_room * sizeof (MtVec3));
  }

  builder->vertices[builder->n_vertices] = mt_transform_point (&builder->transform, position);
  return builder->n_vertices++ - builder->first_vertex;
}

static void
map_normal (const MtMeshBuilder *builder, float *normal)
{
  const MtVec3 mapped = mt_vec3_normalize (
    mt_transform_direction (&builder->normal_transform, mt_vec3 (normal[0], normal[1], normal[2])));
  const MtVec3 unit = mt_vec3_is_within (mapped, 2) ? mapped : MT_VEC3_ZERO;

  normal[0] = (float) unit.x;
  normal[1] = (float) unit.y;
  normal[2] = (float) unit.z;
}

static inline void
map_corner (const MtMeshBuilder *builder, const MtCorner *corner, MtCorner *mapped)
{
  *mapped = *corner;
  mapped->vertex = builder->first_vertex + corner->vertex;
  g_assert (mapped->vertex < builder->n_vertices);

  if (corner->normal[0] != 0 || corner->normal[1] != 0 || corner->normal[2] != 0)
    map_normal (builder, mapped->normal);
}

static void
add_face (MtMeshBuilder *builder, const MtCorner *a, const MtCorner *b, const MtCorner *c)
{
  if (mt_mesh_builder_is_full (builder))
    return;

  if (builder->n_faces == builder->face_room) {
    builder->face_room = grow (builder->face_room);
    builder->faces = g_renew (MtFace, builder->faces, builder->face_room);
  }

  MtFace *face = &builder->faces[builder->n_faces++];

  map_corner (builder, a, &face->corners[0]);
  map_corner (builder, builder->mirrored ? c : b, &face->corners[1]);
  map_corner (builder, builder->mirrored ? b : c, &face->corners[2]);
  face->crease = builder->crease;
}

/* Of the latest face. */
static void
map_face (MtMeshBuilder *builder, MtUv a, MtUv b, MtUv c)
{
  if (!builder->maps)
    builder->maps = g_array_new (FALSE, TRUE, sizeof (MtFaceMap));

  g_array_set_size (builder->maps, builder->n_faces);
  if (builder->n_faces > 0 && isfinite (a.u + a.v + b.u + b.v + c.u + c.v))
    g_array_index (builder->maps, MtFaceMap, builder->n_faces - 1) = (MtFaceMap){
      { a, builder->mirrored ? c : b, builder->mirrored ? b : c }, builder->image, TRUE
    };
}

void
mt_mesh_builder_set_image (MtMeshBuilder *builder, const MtImage *image)
{
  builder->image = mt_images_add (&builder->images, image);
}

void
mt_mesh_builder_add_face (MtMeshBuilder *builder, MtCorner a, MtCorner b, MtCorner c)
{
  add_face (builder, &a, &b, &c);
}

/* Lasts until the next call. */
static const MtVec3 *
trace_outline (MtMeshBuilder *builder, const MtCorner *corners, guint count)
{
  if (builder->outline->len < count)
    g_array_set_size (builder->outline, count);

  for (guint i = 0; i < count; i++)
    g_array_index (builder->outline, MtVec3, i) =
      builder->vertices[builder->first_vertex + corners[i].vertex];

  return (const MtVec3 *) builder->outline->data;
}

static inline void
add_ear (MtMeshBuilder *builder, const MtCorner *corners, const MtUv *spots, MtEar ear)
{
  add_face (builder, &corners[ear.before], &corners[ear.tip], &corners[ear.after]);
  if (spots)
    map_face (builder, spots[ear.before], spots[ear.tip], spots[ear.after]);
}

void
mt_mesh_builder_add_mapped_polygon (MtMeshBuilder *builder, const MtCorner *corners,
                                    const MtUv *spots, guint count)
{
  const MtVec3 *outline = count > 3 ? trace_outline (builder, corners, count) : NULL;

  if (!outline || mt_polygon_is_convex (outline, count)) {
    for (guint i = 2; i < count; i++)
      add_ear (builder, corners, spots, (MtEar){ .before = 0, .tip = i - 1, .after = i });
    return;
  }

  g_autofree MtEar *ears = mt_polygon_triangulate_within (outline, count, &builder->cutting_steps);

  for (guint i = 0; ears && i < count - 2; i++)
    add_ear (builder, corners, spots, ears[i]);
}

void
mt_mesh_builder_add_polygon (MtMeshBuilder *builder, const MtCorner *corners, guint count)
{
  mt_mesh_builder_add_mapped_polygon (builder, corners, NULL, count);
}

static void
add_circle (MtMeshBuilder *builder, guint face, MtCircle circle)
{
  if (face < builder->n_faces && mt_circle_map (&circle, &builder->transform))
    g_array_append_vals (builder->circles, &(MtMeshCircle){ face, circle }, 1);
}

void
mt_mesh_builder_add_circle (MtMeshBuilder *builder, MtCircle circle)
{
  add_circle (builder, builder->n_faces - 1, circle);
}

void
mt_mesh_builder_add_mesh (MtMeshBuilder *builder, const MtMesh *mesh, MtTransform transform)
{
  const guint first_face = builder->n_faces;

  mt_mesh_builder_begin (builder, transform, 0);

  for (guint i = 0; i < mesh->n_vertices; i++)
    mt_mesh_builder_add_vertex (builder, mesh->vertices[i]);

  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtFace *face = &mesh->faces[i];

    builder->crease = face->crease;
    add_face (builder, &face->corners[0], &face->corners[1], &face->corners[2]);

    const MtFaceMap *map = mesh->maps ? &g_array_index (mesh->maps, MtFaceMap, i) : NULL;

    if (map && map->is_mapped) {
      mt_mesh_builder_set_image (builder, mt_mesh_get_image (mesh, i));
      map_face (builder, map->corners[0], map->corners[1], map->corners[2]);
    }
  }

  for (guint i = 0; mesh->circles && i < mesh->circles->len; i++) {
    const MtMeshCircle *own = &g_array_index (mesh->circles, MtMeshCircle, i);

    add_circle (builder, first_face + own->face, own->circle);
  }
}

gboolean
mt_mesh_builder_is_full (const MtMeshBuilder *builder)
{
  return builder->n_faces > MT_MAX_TRIANGLES || builder->n_vertices > 3 * MT_MAX_TRIANGLES ||
         builder->cutting_steps < 0;
}

static gboolean
check (const MtMeshBuilder *builder, const char *path, GError **error)
{
  if (builder->cutting_steps < 0)
    return mt_fail_at (
      error, path, 0,
      _ ("Cutting the concave faces into triangles takes more steps than the limit of %u."),
      MT_MAX_CUTTING_STEPS);
  if (mt_mesh_builder_is_full (builder))
    return mt_fail_triangle_count (error, path, 0);
  if (builder->n_faces == 0)
    return mt_fail_at (error, path, 0, _ ("The file holds no triangles."));

  for (guint i = 0; i < builder->n_vertices; i++) {
    const MtVec3 vertex = builder->vertices[i];

    if (!mt_vec3_is_within (vertex, G_MAXDOUBLE))
      return mt_fail_at (error, path, 0, _ ("A coordinate is NaN or infinite."));
    if (!mt_vec3_is_within (vertex, MT_MAX_MAGNITUDE))
      return mt_fail_at (error, path, 0, _ ("A coordinate is beyond the limit of %.0f."),
                         MT_MAX_MAGNITUDE);
  }

  return TRUE;
}

static gboolean
has_area (const MtMesh *mesh)
{
  for (guint i = 0; i < mesh->n_faces; i++) {
    const MtTriangle triangle = mt_mesh_triangle (mesh, i);

    if (mt_triangle_area (&triangle) > 0)
      return TRUE;
  }

  return FALSE;
}

MtMesh *
mt_mesh_builder_finish (MtMeshBuilder *builder, const char *path, GError **error)
{
  if (!check (builder, path, error))
    return NULL;

  g_autoptr (MtMesh) mesh =
    mt_mesh_new_take_data (g_steal_pointer (&builder->vertices), builder->n_vertices,
                           g_steal_pointer (&builder->faces), builder->n_faces);

  mesh->runs = g_steal_pointer (&builder->runs);
  mesh->groups = g_steal_pointer (&builder->groups);
  if (builder->maps) {
    mesh->maps = g_array_set_size (g_steal_pointer (&builder->maps), mesh->n_faces);
    mesh->images = g_steal_pointer (&builder->images);
  }
  if (builder->circles->len > 0)
    mesh->circles = g_steal_pointer (&builder->circles);
  if (!has_area (mesh)) {
    mt_fail_at (error, path, 0, _ ("The file holds no triangles with an area."));
    return NULL;
  }

  return g_steal_pointer (&mesh);
}
