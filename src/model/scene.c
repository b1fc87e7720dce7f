#include "model/part-pair.h"
#include "model/scene-private.h"

#include "base/error.h"
#include "base/text.h"
#include "base/tolerance.h"

static void
clear_entry (gpointer data)
{
  const MtSceneEntry *entry = data;

  mt_part_unref (entry->part);
}

MtScene *
mt_scene_new (void)
{
  MtScene *scene = g_atomic_rc_box_new0 (MtScene);

  scene->entries = g_array_new (FALSE, FALSE, sizeof (MtSceneEntry));
  g_array_set_clear_func (scene->entries, clear_entry);
  scene->poses = g_ptr_array_new ();
  scene->allowed = g_array_new (FALSE, FALSE, sizeof (MtPartPair));
  scene->loops = g_array_new (FALSE, FALSE, sizeof (MtLoop));
  scene->timeline = mt_timeline_new ();
  scene->settings.threshold = MT_DEFAULT_THRESHOLD;

  return scene;
}

MtScene *
mt_scene_ref (const MtScene *scene)
{
  return g_atomic_rc_box_acquire ((MtScene *) scene);
}

static void
clear_scene (gpointer data)
{
  MtScene *scene = data;

  g_array_unref (scene->entries);
  g_ptr_array_unref (scene->poses);
  g_array_unref (scene->allowed);
  g_array_unref (scene->loops);
  mt_timeline_unref (scene->timeline);
  g_clear_pointer (&scene->comments, g_array_unref);
  g_clear_pointer (&scene->dimensions, g_array_unref);
  g_clear_pointer (&scene->textures, g_hash_table_unref);
  g_clear_pointer (&scene->name, g_ref_string_release);
  g_clear_pointer (&scene->foreign, g_ref_string_release);
  g_clear_pointer (&scene->mjcf, g_ref_string_release);
  g_clear_pointer (&scene->inclusions, g_ptr_array_unref);
  g_clear_pointer (&scene->goal, mt_exercise_goal_unref);
  g_clear_pointer (&scene->attempts, g_ptr_array_unref);
  g_free (scene->controls);
  g_clear_pointer (&scene->revision, mt_revision_unref);
}

void
mt_scene_unref (MtScene *scene)
{
  g_atomic_rc_box_release_full (scene, clear_scene);
}

gboolean
mt_scene_advance (MtScene **scene, MtScene *edited)
{
  if (!edited)
    return FALSE;

  g_clear_pointer (scene, mt_scene_unref);
  *scene = edited;
  return TRUE;
}

MtSettings
mt_scene_get_settings (const MtScene *scene)
{
  return scene->settings;
}

const char *
mt_scene_get_name (const MtScene *scene)
{
  return scene->name;
}

const char *
mt_scene_get_foreign (const MtScene *scene)
{
  return scene->foreign;
}

GHashTable *
mt_scene_get_textures (const MtScene *scene)
{
  return scene->textures;
}

const GArray *
mt_scene_get_dimensions (const MtScene *scene)
{
  return scene->dimensions;
}

const GArray *
mt_scene_get_comments (const MtScene *scene)
{
  return scene->comments;
}

guint
mt_scene_count_parts (const MtScene *scene)
{
  return scene->entries->len;
}

const MtPart *
mt_scene_part_at (const MtScene *scene, guint index)
{
  return g_array_index (scene->entries, MtSceneEntry, index).part;
}

MtPartId
mt_scene_get_last_id (const MtScene *scene)
{
  return scene->last_id;
}

MtSceneEntry *
mt_scene_get_entry (const MtScene *scene, MtPartId id)
{
  MtSceneEntry *entries = (MtSceneEntry *) scene->entries->data;

  /* Ids count from 1, so a part is where its id says unless parts before it have been removed. */
  guint low = 0;
  guint high = MIN (id, scene->entries->len);

  if (high > 0 && entries[high - 1].part->id == id)
    return &entries[high - 1];

  while (low < high) {
    const guint middle = (low + high) / 2;

    if (entries[middle].part->id == id)
      return &entries[middle];
    if (entries[middle].part->id < id)
      low = middle + 1;
    else
      high = middle;
  }

  return NULL;
}

static const MtSceneEntry *
entry_of (const MtScene *scene, MtPartId id)
{
  const MtSceneEntry *entry = mt_scene_get_entry (scene, id);

  g_assert (entry);
  return entry;
}

guint
mt_scene_index_of (const MtScene *scene, MtPartId id)
{
  return (guint) (mt_scene_get_entry (scene, id) - mt_scene_entry_at (scene, 0));
}

const MtPart *
mt_scene_get_part (const MtScene *scene, MtPartId id)
{
  const MtSceneEntry *entry = mt_scene_get_entry (scene, id);

  return entry ? entry->part : NULL;
}

static const char *
name_of (const MtPart *part, gboolean of_joint)
{
  return of_joint ? part->joint.name : part->name;
}

static char *
suggest_name (const MtScene *scene, const char *name, gboolean of_joint)
{
  g_autofree const char **names = g_new0 (const char *, scene->entries->len + 1);

  for (guint i = 0, count = 0; i < scene->entries->len; i++)
    if (name_of (mt_scene_part_at (scene, i), of_joint))
      names[count++] = name_of (mt_scene_part_at (scene, i), of_joint);

  return mt_text_suggest (name, names);
}

static const MtPart *
find_by_name (const MtScene *scene, const char *name, gboolean of_joint, GError **error)
{
  for (guint i = 0; i < scene->entries->len; i++)
    if (g_strcmp0 (name_of (mt_scene_part_at (scene, i), of_joint), name) == 0)
      return mt_scene_part_at (scene, i);

  if (error) {
    g_autofree char *hint = suggest_name (scene, name, of_joint);

    mt_refuse (error, of_joint ? _ ("There is no joint “%s”.%s") : _ ("There is no part “%s”.%s"),
               name, hint);
  }

  return NULL;
}

const MtPart *
mt_scene_find_part (const MtScene *scene, const char *name, GError **error)
{
  return find_by_name (scene, name, FALSE, error);
}

const MtPart *
mt_scene_find_joint (const MtScene *scene, const char *name, GError **error)
{
  return find_by_name (scene, name, TRUE, error);
}

static char *
free_name (const MtScene *scene, const char *wanted, gboolean of_joint, MtPartId holder)
{
  char *name = g_strdup (wanted);

  for (guint number = 2;; number++) {
    const MtPart *taken_by = find_by_name (scene, name, of_joint, NULL);

    if (!taken_by || taken_by->id == holder)
      return name;

    g_free (name);
    name = g_strdup_printf ("%s %u", wanted, number);
  }
}

char *
mt_scene_free_part_name (const MtScene *scene, const char *wanted)
{
  return free_name (scene, wanted, FALSE, MT_NO_PART);
}

char *
mt_scene_free_joint_name (const MtScene *scene, const char *wanted, MtPartId holder)
{
  return free_name (scene, wanted, TRUE, holder);
}

double
mt_scene_get_value (const MtScene *scene, MtPartId id)
{
  return entry_of (scene, id)->value;
}

MtTransform
mt_scene_get_frame (const MtScene *scene, MtPartId id)
{
  return id == MT_NO_PART ? MT_TRANSFORM_IDENTITY : entry_of (scene, id)->frame;
}

MtPlacement
mt_scene_get_placement (const MtScene *scene, MtPartId id)
{
  const MtSceneEntry *entry = entry_of (scene, id);

  return mt_part_is_root (entry->part) ? entry->part->placement
                                       : mt_placement_from_frame (entry->frame);
}

MtJointLine
mt_scene_get_joint_line (const MtScene *scene, MtPartId id)
{
  const MtSceneEntry *entry = entry_of (scene, id);
  const MtJoint *joint = &entry->part->joint;

  if (mt_part_is_root (entry->part))
    return (MtJointLine){ entry->frame.origin, entry->frame.axes[MT_AXIS_Z] };

  return (MtJointLine){ mt_transform_point (&entry->frame, joint->pivot),
                        mt_transform_direction (&entry->frame, mt_vec3_normalize (joint->axis)) };
}

gboolean
mt_scene_get_body (const MtScene *scene, MtPartId id, MtBody *body, GError **error)
{
  const MtSceneEntry *entry = entry_of (scene, id);
  const char *problem = mt_part_get_problem (entry->part);

  *body = (MtBody){ entry->part->solid, entry->frame };

  if (problem)
    return mt_refuse (error, _ ("The mesh of “%s” is missing. %s"), entry->part->name, problem);
  if (entry->part->failure)
    return mt_refuse (error, "%s", entry->part->failure);
  if (!body->mesh)
    return mt_refuse (error, _ ("“%s” has no solid shape."), entry->part->name);

  return TRUE;
}

gboolean
mt_scene_check_built (const MtScene *scene, GError **error)
{
  for (guint i = 0; i < scene->entries->len; i++)
    if (mt_scene_part_at (scene, i)->failure)
      return mt_refuse (error, "%s", mt_scene_part_at (scene, i)->failure);

  return TRUE;
}

gboolean
mt_scene_is_carried_by (const MtScene *scene, MtPartId id, MtPartId ancestor)
{
  while (id != MT_NO_PART && id != ancestor)
    id = entry_of (scene, id)->part->joint.parent;

  return id != MT_NO_PART;
}

gboolean
mt_scene_stands_alone (const MtScene *scene, MtPartId id)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->joint.parent == id)
      return FALSE;

  return mt_part_is_root (mt_scene_get_part (scene, id));
}

MtPartId
mt_scene_get_root (const MtScene *scene, MtPartId id)
{
  while (!mt_part_is_root (entry_of (scene, id)->part))
    id = entry_of (scene, id)->part->joint.parent;

  return id;
}

static MtBox
bounds_of (const MtSceneEntry *entry)
{
  const MtMesh *mesh = mt_part_get_shown_mesh (entry->part);

  return mesh ? mt_box_transform (mesh->bounds, &entry->frame)
              : (MtBox){ entry->frame.origin, entry->frame.origin };
}

MtBox
mt_scene_get_bounds (const MtScene *scene, MtPartId id)
{
  MtBox box = MT_BOX_EMPTY;

  if (id != MT_NO_PART)
    return bounds_of (entry_of (scene, id));

  for (guint i = 0; i < scene->entries->len; i++)
    box = mt_box_join (box, bounds_of (&g_array_index (scene->entries, MtSceneEntry, i)));

  return box;
}

/* A depth-first walk over sibling lists, with no recursion, since a chain may be very long. */
GArray *
mt_scene_outline (const MtScene *scene)
{
  g_autofree MtPartId *first_child = g_new0 (MtPartId, scene->last_id + 1);
  g_autofree MtPartId *next_sibling = g_new0 (MtPartId, scene->last_id + 1);
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (MtOutlineRow), scene->entries->len);
  guint depth = 0;

  for (guint i = scene->entries->len; i-- > 0;) {
    const MtPart *part = mt_scene_part_at (scene, i);

    next_sibling[part->id] = first_child[part->joint.parent];
    first_child[part->joint.parent] = part->id;
  }

  for (MtPartId id = first_child[MT_NO_PART]; id != MT_NO_PART;) {
    const MtOutlineRow row = { entry_of (scene, id)->part, depth };

    g_array_append_val (rows, row);
    if (first_child[id] != MT_NO_PART) {
      id = first_child[id];
      depth++;
      continue;
    }

    for (; depth > 0 && next_sibling[id] == MT_NO_PART; depth--)
      id = entry_of (scene, id)->part->joint.parent;
    id = next_sibling[id];
  }

  return rows;
}

const MtRevision *
mt_scene_get_revision (const MtScene *scene)
{
  return scene->revision;
}

const char *
mt_scene_name_parent (const MtScene *scene, const MtPart *part)
{
  return mt_part_is_root (part) ? "" : mt_scene_get_part (scene, part->joint.parent)->name;
}
