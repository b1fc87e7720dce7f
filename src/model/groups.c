#include "model/groups.h"

#include "geometry/signature.h"
#include "model/ids.h"

gboolean
mt_group_holds (const char *group, const char *path)
{
  return path && g_str_has_prefix (path, group) &&
         (path[strlen (group)] == '\0' || path[strlen (group)] == '/');
}

char *
mt_group_find_common (const char *a, const char *b)
{
  g_autofree char *common = g_strdup (a);

  while (common && !mt_group_holds (common, b)) {
    char *slash = strrchr (common, '/');

    if (!slash)
      return NULL;
    *slash = '\0';
  }

  return common ? g_ref_string_new (common) : NULL;
}

GArray *
mt_scene_list_group (const MtScene *scene, const char *group)
{
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_group_holds (group, mt_scene_part_at (scene, i)->group))
      g_array_append_val (ids, mt_scene_part_at (scene, i)->id);

  return ids;
}

GArray *
mt_scene_list_like (const MtScene *scene, MtPartId id)
{
  const MtMesh *model = mt_part_get_shown_mesh (mt_scene_get_part (scene, id));
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const MtMesh *mesh = mt_part_get_shown_mesh (part);

    if (part->id == id ||
        (model && mesh &&
         mt_signature_is_like (mt_mesh_get_signature (model), mt_mesh_get_signature (mesh))))
      g_array_append_val (ids, part->id);
  }

  return ids;
}
