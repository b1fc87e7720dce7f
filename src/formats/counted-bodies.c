#include "formats/counted-bodies.h"

#include "base/file.h"
#include "geometry/inventory.h"
#include "geometry/product-tree.h"
#include "model/draft.h"

typedef struct {
  MtMeshFiles *files;
  const char *path;
  GHashTable *counted;    /* The stems of the names that the file has more than once. */
  GHashTable *miscounted; /* Those of the counted names that it lacks. */
  gboolean may_differ;
} Vetting;

/* "Screw" for "Screw 7" and for "Screw"; and "" for "7". */
static char *
get_stem (const char *name)
{
  const char *end = name + strlen (name);

  while (end > name && g_ascii_isdigit (end[-1]))
    end--;
  if (end == name)
    return g_strdup ("");
  return *end && end[-1] == ' ' ? g_strndup (name, (gsize) (end - 1 - name)) : g_strdup (name);
}

static gboolean
needs_vetting (const Vetting *vetting, const MtShape *shape)
{
  return shape->body && !shape->inventory && g_str_equal (shape->path, vetting->path) &&
         mt_mesh_files_read (vetting->files, shape, NULL);
}

static void
survey (Vetting *vetting, const MtShape *shape)
{
  g_autoptr (GArray) inventory =
    mt_mesh_take_inventory (mt_mesh_files_read (vetting->files, shape, NULL)->mesh, TRUE);
  g_autofree char *stem = get_stem (shape->body);
  g_autofree char *second = g_strconcat (stem, " 2", NULL);
  const gboolean is_missing = mt_inventory_find (inventory, shape->body) == MT_NO_BODY;
  const gboolean is_counted =
    !*stem ||
    (mt_inventory_find (inventory, stem) != MT_NO_BODY &&
     (!g_str_equal (stem, shape->body) || mt_inventory_find (inventory, second) != MT_NO_BODY));

  vetting->may_differ |= is_missing || shape->is_doubted;
  if (is_counted)
    g_hash_table_add (is_missing ? vetting->miscounted : vetting->counted, g_steal_pointer (&stem));
}

/* Returns whether it is in doubt. */
static gboolean
vet (const Vetting *vetting, MtShape *shape)
{
  g_autofree char *stem = get_stem (shape->body);

  if (g_hash_table_contains (vetting->miscounted, stem)) {
    g_autofree char *problem = g_strdup_printf (
      _ (
        "%s: The file has lost bodies, so “%s” may now be another. Give the earlier file to “update” as OLD."),
      shape->path, shape->body);

    mt_shape_set_problem (shape, problem);
  }

  shape->is_doubted =
    !shape->source || (vetting->may_differ &&
                       (g_hash_table_contains (vetting->counted, stem) || mt_name_is_stock (stem)));
  if (!shape->is_doubted)
    mt_mesh_files_adopt (vetting->files, shape);
  shape->is_assumed = !shape->is_doubted;
  return shape->is_doubted;
}

static gboolean
vet_part (const Vetting *vetting, MtScene *draft, const MtPart *shared, GPtrArray *doubted,
          GError **error)
{
  const MtPartId id = shared->id;
  const guint count = shared->shapes->len;
  gboolean has_lost = FALSE;

  for (guint i = 0; i < count; i++) {
    if (!needs_vetting (vetting,
                        &g_array_index (mt_scene_get_part (draft, id)->shapes, MtShape, i)))
      continue;

    MtPart *part = mt_draft_edit_part (draft, id);
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    if (vet (vetting, shape))
      g_ptr_array_add (doubted, g_strdup (mt_part_name_shape (part, shape)));
    has_lost |= !shape->source;
  }

  return !has_lost || mt_draft_bake_anyway (draft, mt_draft_edit_part (draft, id), error);
}

gboolean
mt_draft_vet_bodies (MtScene *draft, MtMeshFiles *files, const char *path, const char *assembly,
                     GPtrArray *doubted, GError **error)
{
  g_autoptr (GHashTable) counted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) miscounted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Vetting vetting = { files, path, counted, miscounted,
                      !assembly || mt_file_is_newer (path, assembly) };

  for (guint i = 0; i < mt_scene_count_parts (draft); i++) {
    const GArray *shapes = mt_scene_part_at (draft, i)->shapes;

    for (guint k = 0; k < shapes->len; k++)
      if (needs_vetting (&vetting, &g_array_index (shapes, MtShape, k)))
        survey (&vetting, &g_array_index (shapes, MtShape, k));
  }

  for (guint i = 0; i < mt_scene_count_parts (draft); i++)
    if (!vet_part (&vetting, draft, mt_scene_part_at (draft, i), doubted, error))
      return FALSE;

  return TRUE;
}
