#include "model/draft.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "model/allowed.h"
#include "model/construct.h"
#include "model/measures.h"
#include "model/rules.h"
#include "model/scene-private.h"

MtScene *
mt_draft_fork (const MtScene *scene)
{
  MtScene *draft = mt_scene_new ();

  draft->last_id = scene->last_id;
  draft->settings = scene->settings;
  draft->copied = scene->copied;
  draft->name = mt_text_share (scene->name);
  draft->foreign = mt_text_share (scene->foreign);
  draft->mjcf = mt_text_share (scene->mjcf);
  draft->inclusions = scene->inclusions ? g_ptr_array_ref (scene->inclusions) : NULL;
  g_ptr_array_unref (draft->poses);
  draft->poses = g_ptr_array_ref (scene->poses);
  g_array_unref (draft->allowed);
  draft->allowed = g_array_ref (scene->allowed);
  g_array_unref (draft->loops);
  draft->loops = g_array_ref (scene->loops);
  mt_timeline_unref (draft->timeline);
  draft->timeline = mt_timeline_ref (scene->timeline);
  draft->comments = scene->comments ? g_array_ref (scene->comments) : NULL;
  draft->textures = scene->textures ? g_hash_table_ref (scene->textures) : NULL;
  draft->dimensions = scene->dimensions ? g_array_ref (scene->dimensions) : NULL;
  draft->goal = scene->goal ? mt_exercise_goal_ref (scene->goal) : NULL;
  draft->attempts = scene->attempts ? g_ptr_array_ref (scene->attempts) : NULL;
  g_array_append_vals (draft->entries, scene->entries->data, scene->entries->len);

  for (guint i = 0; i < draft->entries->len; i++) {
    mt_part_ref (mt_scene_entry_at (draft, i)->part);
    mt_scene_entry_at (draft, i)->moved = FALSE;
    mt_scene_entry_at (draft, i)->settled = mt_scene_entry_at (draft, i)->value;
  }

  return draft;
}

MtScene *
mt_draft_new (void)
{
  return mt_scene_new ();
}

MtPart *
mt_draft_edit_part (MtScene *draft, MtPartId id)
{
  MtSceneEntry *entry = mt_scene_get_entry (draft, id);

  g_assert (entry);
  if (!entry->edited) {
    g_autoptr (MtPart) shared = entry->part;

    entry->part = mt_part_copy (shared);
    entry->edited = TRUE;
  }

  return entry->part;
}

static MtPart *
append (MtScene *draft, MtPart *part)
{
  const MtSceneEntry entry = { .part = part, .frame = MT_TRANSFORM_IDENTITY, .edited = TRUE };

  g_array_append_val (draft->entries, entry);
  return part;
}

MtPart *
mt_draft_add_part (MtScene *draft, const char *name)
{
  return append (draft, mt_part_new (++draft->last_id, name));
}

void
mt_draft_skip_ids (MtScene *draft, MtPartId last)
{
  draft->last_id = MAX (draft->last_id, last);
}

MtPart *
mt_draft_add_copy (MtScene *draft, const MtPart *original, const char *name)
{
  MtPart *part = mt_part_copy (original);

  g_free (part->name);
  part->name = g_strdup (name);
  part->id = ++draft->last_id;

  return append (draft, part);
}

void
mt_draft_remove_part (MtScene *draft, MtPartId id)
{
  mt_draft_forget_allowed (draft, id);
  g_array_remove_index (draft->entries,
                        (guint) (mt_scene_get_entry (draft, id) - mt_scene_entry_at (draft, 0)));
}

void
mt_draft_set_value (MtScene *draft, MtPartId id, double value)
{
  MtSceneEntry *entry = mt_scene_get_entry (draft, id);

  entry->value = value;
  entry->moved = TRUE;
}

void
mt_draft_set_settings (MtScene *draft, MtSettings settings)
{
  draft->settings = settings;
}

void
mt_draft_describe (MtScene *draft, const char *name, const char *foreign)
{
  g_autofree char *tidy = mt_text_tidy (name ? name : "");

  g_clear_pointer (&draft->name, g_ref_string_release);
  g_clear_pointer (&draft->foreign, g_ref_string_release);
  draft->name = *tidy ? g_ref_string_new (tidy) : NULL;
  draft->foreign = foreign ? g_ref_string_new (foreign) : NULL;
}

void
mt_draft_set_textures (MtScene *draft, GHashTable *textures)
{
  g_clear_pointer (&draft->textures, g_hash_table_unref);
  draft->textures = g_hash_table_size (textures) > 0 ? g_hash_table_ref (textures) : NULL;
}

void
mt_draft_set_dimensions (MtScene *draft, GArray *dimensions)
{
  g_clear_pointer (&draft->dimensions, g_array_unref);
  draft->dimensions = dimensions->len > 0 ? g_array_ref (dimensions) : NULL;
}

void
mt_draft_set_comments (MtScene *draft, GArray *comments)
{
  g_clear_pointer (&draft->comments, g_array_unref);
  draft->comments = comments->len > 0 ? g_array_ref (comments) : NULL;
}

void
mt_draft_stand_at (MtScene *draft, MtPartId id, MtTransform frame)
{
  MtPart *part = mt_draft_edit_part (draft, id);
  const MtTransform in_parent = mt_transform_compose (
    mt_transform_invert (mt_scene_get_frame (draft, part->joint.parent)), frame);
  const MtTransform motion = mt_joint_motion (&part->joint, mt_scene_get_value (draft, id));

  mt_scene_get_entry (draft, id)->frame = frame;
  mt_part_set_origin (part, mt_transform_compose (in_parent, mt_transform_invert (motion)));
}

static gboolean
is_twin (const MtPart *other, const MtPart *part)
{
  return other != part && (other->looks || other->solid) && !other->failure &&
         mt_shapes_equal (other->shapes, part->shapes) && mt_vec3_equal (other->scale, part->scale);
}

static const MtPart *
find_twin (const MtScene *scene, const MtPart *part)
{
  for (guint i = 0; i < scene->entries->len; i++)
    if (is_twin (mt_scene_part_at (scene, i), part))
      return mt_scene_part_at (scene, i);

  return NULL;
}

static gboolean
has_shape_for_one_use (const MtPart *part)
{
  for (guint i = 0; i < mt_part_get_built (part)->len; i++)
    if (g_array_index (mt_part_get_built (part), MtShape, i).use != MT_SHAPE_FOR_BOTH ||
        g_array_index (mt_part_get_built (part), MtShape, i).decimation > 0)
      return TRUE;

  return FALSE;
}

static MtMesh *
share (const MtMesh *mesh)
{
  return mesh ? mt_mesh_ref (mesh) : NULL;
}

/* The baked triangles, less twice those of each file and each solid that was built: once for looks,
 * and once for collision. */
static gint64
count_copied (const MtScene *scene)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gint64 count = 0;

  for (guint i = 0; i < scene->entries->len; i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->looks && g_hash_table_add (seen, part->looks))
      count += part->looks->n_faces;
    if (part->solid && g_hash_table_add (seen, part->solid))
      count += part->solid->n_faces;

    for (guint k = 0; k < mt_part_get_built (part)->len; k++) {
      const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape, k);
      MtMesh *source = shape->digest ? shape->surface : shape->source;

      if (source && g_hash_table_add (seen, source))
        count -= 2 * (gint64) source->n_faces;
    }
  }

  return count;
}

/* Refuses before the memory is taken. The whole scene is counted only near the limit. */
static gboolean
make_room (MtScene *draft, const MtPart *part, GError **error)
{
  gint64 wanted = (gint64) mt_shapes_count_triangles (mt_part_get_built (part), MT_SHAPE_FOR_LOOKS);

  if (has_shape_for_one_use (part))
    wanted += (gint64) mt_shapes_count_triangles (mt_part_get_built (part), MT_SHAPE_FOR_COLLISION);

  if (draft->copied + wanted > MT_MAX_COPIED_TRIANGLES)
    draft->copied = count_copied (draft);
  draft->copied += wanted;

  return draft->copied <= MT_MAX_COPIED_TRIANGLES ||
         mt_refuse (
           error,
           _ (
             "With “%s”, primitives and repeated meshes have more triangles than the limit of %d."),
           part->name, MT_MAX_COPIED_TRIANGLES);
}

static gboolean
bake_matter (MtPart *part, GError **error)
{
  gboolean is_solid = TRUE;
  gboolean is_looks = TRUE;

  for (guint i = 0; i < mt_part_get_built (part)->len; i++) {
    const MtShape *shape = &g_array_index (mt_part_get_built (part), MtShape, i);
    const gboolean weighs = mt_shape_serves (shape, MT_SHAPE_FOR_MASS);

    is_solid &= weighs == mt_shape_serves (shape, MT_SHAPE_FOR_COLLISION) && shape->decimation == 0;
    is_looks &= weighs == mt_shape_serves (shape, MT_SHAPE_FOR_LOOKS) && shape->decimation == 0;
  }

  if (is_solid || is_looks) {
    part->matter = is_solid ? NULL : share (part->looks);
    return TRUE;
  }

  return mt_shapes_bake_matter (mt_part_get_built (part), part->scale, &part->matter, error);
}

static gboolean
bake (MtScene *draft, MtPart *part, const MtPart *earlier, gboolean may_fail, GError **error)
{
  const MtPart *twin = earlier && is_twin (earlier, part) ? earlier : find_twin (draft, part);

  for (guint i = 0; i < part->shapes->len; i++) {
    MtShape *shape = &g_array_index (part->shapes, MtShape, i);

    mt_formulas_settle (&shape->formulas, shape->placement, draft->dimensions);
  }

  if ((!twin && !mt_rules_check_shapes (part, error)) ||
      !mt_part_construct (part, twin ? twin->built : part->built, may_fail, error))
    return FALSE;

  g_clear_pointer (&part->looks, mt_mesh_unref);
  g_clear_pointer (&part->solid, mt_mesh_unref);
  g_clear_pointer (&part->matter, mt_mesh_unref);

  part->problem = part->shapes->len > 0
                    ? g_array_index (part->shapes, MtShape, mt_part_main_shape (part)).problem
                    : NULL;

  part->collides_by_looks = twin && twin->collides_by_looks;
  if (twin) {
    part->looks = share (twin->looks);
    part->solid = share (twin->solid);
    part->matter = share (twin->matter);
    return TRUE;
  }

  if (!make_room (draft, part, error) ||
      !mt_shapes_bake (mt_part_get_built (part), MT_SHAPE_FOR_LOOKS, part->scale, &part->looks,
                       error))
    return FALSE;

  if (has_shape_for_one_use (part))
    return mt_shapes_bake (mt_part_get_built (part), MT_SHAPE_FOR_COLLISION, part->scale,
                           &part->solid, error) &&
           bake_matter (part, error);

  part->solid = share (part->looks);
  return TRUE;
}

gboolean
mt_draft_bake (MtScene *draft, MtPart *part, GError **error)
{
  return bake (draft, part, NULL, part->failure != NULL, error);
}

gboolean
mt_draft_bake_anyway (MtScene *draft, MtPart *part, GError **error)
{
  return bake (draft, part, NULL, TRUE, error);
}

gboolean
mt_draft_bake_again (MtScene *draft, MtPart *part, const MtPart *earlier, GError **error)
{
  return bake (draft, part, earlier, TRUE, error);
}

void
mt_draft_set_revision (MtScene *draft, const MtRevision *revision)
{
  draft->revision = mt_revision_ref (revision);
}
