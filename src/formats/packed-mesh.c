#include "formats/packed-mesh.h"

#include "base/gzip.h"
#include "base/limits.h"

#define MAGIC "MtMesh1\n"
#define MAGIC_LENGTH (sizeof MAGIC - 1)

/* The unit, the up axis, vertices, faces, maps, runs, groups, circles and images. */
#define TYPE "(dya(ddd)auaua(uumayu)a(umay)a(u(ddd)(ddd)ddb)aay)"

enum {
  UNIT,
  UP,
  VERTICES,
  FACES,
  MAPS,
  RUNS,
  GROUPS,
  CIRCLES,
  IMAGES
};

/* These are stored as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof (MtVec3) == 24 &&
                 sizeof (MtFace) == 64 && sizeof (MtFaceMap) == 28);

static GVariant *
pack_words (gconstpointer data, gsize size)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, data, size / 4, 4);
}

static GVariant *
pack_name (const char *name)
{
  return name ? g_variant_new_bytestring (name) : NULL;
}

static void
pack_lists (GVariantBuilder *all, const MtMesh *mesh)
{
  g_variant_builder_open (all, G_VARIANT_TYPE ("a(uumayu)"));
  for (guint i = 0; mesh->runs && i < mesh->runs->len; i++) {
    const MtMeshRun *run = &g_array_index (mesh->runs, MtMeshRun, i);

    g_variant_builder_add (all, "(uum@ayu)", run->first_face, run->body, pack_name (run->name),
                           run->group);
  }
  g_variant_builder_close (all);

  g_variant_builder_open (all, G_VARIANT_TYPE ("a(umay)"));
  for (guint i = 0; mesh->groups && i < mesh->groups->len; i++)
    g_variant_builder_add (all, "(um@ay)", g_array_index (mesh->groups, MtMeshGroup, i).parent,
                           pack_name (g_array_index (mesh->groups, MtMeshGroup, i).name));
  g_variant_builder_close (all);

  g_variant_builder_open (all, G_VARIANT_TYPE ("a(u(ddd)(ddd)ddb)"));
  for (guint i = 0; mesh->circles && i < mesh->circles->len; i++) {
    const MtCircle c = g_array_index (mesh->circles, MtMeshCircle, i).circle;

    g_variant_builder_add (
      all, "(u(ddd)(ddd)ddb)", g_array_index (mesh->circles, MtMeshCircle, i).face, c.centre.x,
      c.centre.y, c.centre.z, c.axis.x, c.axis.y, c.axis.z, c.radius, c.sweep, c.is_hole);
  }
  g_variant_builder_close (all);

  g_variant_builder_open (all, G_VARIANT_TYPE ("aay"));
  for (guint i = 0; mesh->images && i < mesh->images->len; i++)
    g_variant_builder_add_value (
      all, g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING,
                                     ((const MtImage *) mesh->images->pdata[i])->bytes, TRUE));
  g_variant_builder_close (all);
}

GBytes *
mt_packed_mesh_write (const MtPartFile *file, const char *path, GError **error)
{
  const MtMesh *mesh = file->mesh;
  GVariantBuilder all;

  g_variant_builder_init (&all, G_VARIANT_TYPE (TYPE));
  g_variant_builder_add (&all, "d", file->unit);
  g_variant_builder_add (&all, "y", (guchar) file->up);
  g_variant_builder_add_value (&all,
                               g_variant_new_fixed_array (G_VARIANT_TYPE ("(ddd)"), mesh->vertices,
                                                          mesh->n_vertices, sizeof (MtVec3)));
  g_variant_builder_add_value (&all, pack_words (mesh->faces, mesh->n_faces * sizeof (MtFace)));
  g_variant_builder_add_value (
    &all, mesh->maps ? pack_words (mesh->maps->data, mesh->maps->len * sizeof (MtFaceMap))
                     : pack_words (NULL, 0));
  pack_lists (&all, mesh);

  g_autoptr (GVariant) value = g_variant_ref_sink (g_variant_builder_end (&all));

  if (g_variant_get_size (value) > MT_MAX_PACKED_MESH_BYTES) {
    mt_fail_at (error, path, 0, _ ("The mesh is too large for a lab: it takes more than %u bytes."),
                MT_MAX_PACKED_MESH_BYTES);
    return NULL;
  }

  g_autoptr (GBytes) plain = g_variant_get_data_as_bytes (value);
  g_autoptr (GBytes) packed = mt_gzip_pack (plain);

  return g_string_free_to_bytes (g_string_append_len (
    g_string_new (MAGIC), g_bytes_get_data (packed, NULL), (gssize) g_bytes_get_size (packed)));
}

/* It lasts as long as @value. */
static gconstpointer
get_array (GVariant *value, gsize index, gsize element_size, gsize *count)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (value, index);

  *count = g_variant_get_size (array) / element_size;
  return g_variant_get_data (array);
}

static GVariantIter *
iterate (GVariant *value, gsize index)
{
  g_autoptr (GVariant) array = g_variant_get_child_value (value, index);

  return g_variant_iter_new (array);
}

static gboolean
is_sound_face (const MtFace *face, gsize n_vertices)
{
  for (int k = 0; k < 3; k++) {
    const float *normal = face->corners[k].normal;

    if (face->corners[k].vertex >= n_vertices ||
        !mt_vec3_is_within (mt_vec3 (normal[0], normal[1], normal[2]), 2))
      return FALSE;
  }

  return isfinite (face->crease);
}

static void
clear_name (char **name)
{
  g_clear_pointer (name, g_ref_string_release);
}

static void
clear_run (gpointer run)
{
  clear_name (&((MtMeshRun *) run)->name);
}

static void
clear_group (gpointer group)
{
  clear_name (&((MtMeshGroup *) group)->name);
}

static char *
unpack_name (GVariant *name)
{
  return name ? g_ref_string_new_intern (g_variant_get_bytestring (name)) : NULL;
}

static gboolean
unpack_tree (GVariant *value, MtMesh *mesh)
{
  g_autoptr (GVariantIter) groups = iterate (value, GROUPS);
  g_autoptr (GVariantIter) runs = iterate (value, RUNS);
  gboolean is_sound = TRUE;
  GVariant *name = NULL;
  MtMeshGroup group;
  MtMeshRun run;

  mesh->groups = g_array_new (FALSE, FALSE, sizeof group);
  g_array_set_clear_func (mesh->groups, clear_group);
  while (g_variant_iter_loop (groups, "(um@ay)", &group.parent, &name)) {
    is_sound &= group.parent <= mesh->groups->len;
    group.name = unpack_name (name);
    g_array_append_val (mesh->groups, group);
  }

  mesh->runs = g_array_new (FALSE, FALSE, sizeof run);
  g_array_set_clear_func (mesh->runs, clear_run);
  for (guint next = 0;
       g_variant_iter_loop (runs, "(uum@ayu)", &run.first_face, &run.body, &name, &run.group);
       next = run.first_face + 1) {
    is_sound &= run.first_face >= next && run.first_face <= mesh->n_faces &&
                run.body <= MT_MAX_INSTANCES && run.group <= mesh->groups->len;
    run.name = unpack_name (name);
    g_array_append_val (mesh->runs, run);
  }

  return is_sound;
}

static gboolean
unpack_circles (GVariant *value, MtMesh *mesh)
{
  g_autoptr (GVariantIter) circles = iterate (value, CIRCLES);
  guint face;
  MtCircle c;

  while (g_variant_iter_next (circles, "(u(ddd)(ddd)ddb)", &face, &c.centre.x, &c.centre.y,
                              &c.centre.z, &c.axis.x, &c.axis.y, &c.axis.z, &c.radius, &c.sweep,
                              &c.is_hole)) {
    if (!(face < mesh->n_faces && mt_vec3_is_within (c.centre, MT_MAX_MAGNITUDE) &&
          fabs (mt_vec3_length (c.axis) - 1) < 1e-6 &&
          mt_vec3_is_within (mt_vec3 (c.radius, c.sweep, 0), MT_MAX_MAGNITUDE) && c.radius > 0))
      return FALSE;
    mt_mesh_add_circle (mesh, (MtMeshCircle){ face, c });
  }

  return TRUE;
}

static gboolean
unpack_textures (GVariant *value, MtMesh *mesh)
{
  g_autoptr (GVariant) images = g_variant_get_child_value (value, IMAGES);
  gsize count;
  const MtFaceMap *maps = get_array (value, MAPS, sizeof *maps, &count);

  for (gsize i = 0; i < g_variant_n_children (images); i++) {
    gsize size;
    gconstpointer data = get_array (images, i, 1, &size);
    g_autoptr (GBytes) bytes = g_bytes_new (data, size);
    g_autoptr (MtImage) image = mt_image_new (bytes);

    if (mt_images_add (&mesh->images, image) == 0)
      return FALSE;
  }

  for (gsize i = 0; i < count; i++) {
    const MtUv *at = maps[i].corners;

    if (maps[i].image > g_variant_n_children (images) ||
        !isfinite (at[0].u + at[0].v + at[1].u + at[1].v + at[2].u + at[2].v))
      return FALSE;
  }

  if (count > 0)
    mesh->maps = g_array_append_vals (g_array_new (FALSE, TRUE, sizeof *maps), maps, (guint) count);
  return count == 0 || count == mesh->n_faces;
}

static MtMesh *
unpack_mesh (GVariant *value)
{
  gsize n_vertices;
  gsize n_faces;
  const MtVec3 *vertices = get_array (value, VERTICES, sizeof *vertices, &n_vertices);
  const MtFace *faces = get_array (value, FACES, sizeof *faces, &n_faces);

  for (gsize i = 0; i < n_vertices; i++)
    if (!mt_vec3_is_within (vertices[i], MT_MAX_MAGNITUDE))
      return NULL;
  for (gsize i = 0; i < n_faces; i++)
    if (!is_sound_face (&faces[i], n_vertices))
      return NULL;

  g_autoptr (MtMesh) mesh =
    mt_mesh_new_take_data (g_memdup2 (vertices, n_vertices * sizeof *vertices), (guint) n_vertices,
                           g_memdup2 (faces, n_faces * sizeof *faces), (guint) n_faces);

  return mt_mesh_area (mesh) > 0 && unpack_tree (value, mesh) && unpack_circles (value, mesh) &&
             unpack_textures (value, mesh)
           ? g_steal_pointer (&mesh)
           : NULL;
}

static GBytes *
unpack (const char *path, GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  if (size <= MAGIC_LENGTH || memcmp (data, MAGIC, MAGIC_LENGTH) != 0) {
    mt_fail_at (error, path, 0, _ ("This is no packed mesh that this Mortise reads."));
    return NULL;
  }

  g_autoptr (GBytes) packed = g_bytes_new_from_bytes (bytes, MAGIC_LENGTH, size - MAGIC_LENGTH);

  return mt_gzip_unpack (path, packed, MT_MAX_PACKED_MESH_BYTES, error);
}

gsize
mt_packed_mesh_measure (GBytes *bytes)
{
  g_autoptr (GBytes) plain = unpack ("", bytes, NULL);

  return plain ? g_bytes_get_size (plain) : 0;
}

gboolean
mt_packed_mesh_read (const char *path, GBytes *bytes, MtPartFile *file, GError **error)
{
  g_autoptr (GBytes) plain = unpack (path, bytes, error);

  if (!plain)
    return FALSE;

  g_autoptr (GVariant) value =
    g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (TYPE), plain, FALSE));
  guchar up;

  g_variant_get_child (value, UNIT, "d", &file->unit);
  g_variant_get_child (value, UP, "y", &up);
  file->up = (MtAxis) MIN (up, MT_AXIS_Z);
  if (g_variant_is_normal_form (value) && up <= MT_AXIS_Z &&
      (file->unit == 0 || (file->unit >= MT_MIN_SCALE && file->unit <= MT_MAX_MAGNITUDE)))
    file->mesh = unpack_mesh (value);

  return file->mesh || mt_fail_at (error, path, 0, _ ("The packed mesh is damaged."));
}
