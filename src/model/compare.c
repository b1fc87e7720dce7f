#include "model/compare.h"

#include "model/ids.h"
#include "model/scene-private.h"

static gboolean
same_structure (const MtPart *a, const MtPart *b)
{
  return a->id == b->id && g_str_equal (a->name, b->name) && a->role == b->role &&
         g_strcmp0 (a->group, b->group) == 0 &&
         mt_part_count_members (a) == mt_part_count_members (b) &&
         mt_part_get_problem (a) == mt_part_get_problem (b) &&
         g_strcmp0 (a->joint.name, b->joint.name) == 0 && a->joint.parent == b->joint.parent &&
         a->joint.type == b->joint.type && a->joint.leaders == b->joint.leaders &&
         a->joint.passive == b->joint.passive && a->joint.compound_name == b->joint.compound_name &&
         mt_part_count_sensors (a) == mt_part_count_sensors (b) &&
         a->joint.limits.from == b->joint.limits.from && a->joint.limits.to == b->joint.limits.to;
}

gboolean
mt_scene_has_same_structure (const MtScene *scene, const MtScene *other)
{
  if (scene->entries->len != other->entries->len)
    return FALSE;

  for (guint i = 0; i < scene->entries->len; i++) {
    const MtPart *a = mt_scene_part_at (scene, i);
    const MtPart *b = mt_scene_part_at (other, i);

    if (a != b && !same_structure (a, b))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_scene_is_posed_from (const MtScene *scene, const MtScene *other, const GArray *moved)
{
  gboolean same = scene->entries->len == other->entries->len && scene->allowed == other->allowed &&
                  scene->loops == other->loops &&
                  scene->settings.has_floor == other->settings.has_floor &&
                  scene->settings.floor == other->settings.floor;

  for (guint i = 0; same && i < scene->entries->len; i++) {
    const MtSceneEntry *a = &g_array_index (scene->entries, MtSceneEntry, i);
    const MtSceneEntry *b = &g_array_index (other->entries, MtSceneEntry, i);

    same = a->part == b->part && (a->value == b->value || !mt_part_is_driven (a->part) ||
                                  mt_ids_contain (moved, a->part->id));
  }

  return same;
}
