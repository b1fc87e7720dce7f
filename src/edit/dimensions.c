#include "edit/dimensions.h"

#include "base/formula.h"
#include "edit/follow-faces.h"
#include "edit/follow-features.h"
#include "edit/seal.h"
#include "model/dimensions.h"
#include "model/draft.h"
#include "model/measures.h"
#include "model/proxies.h"

static char *
name_joint (const MtPart *part)
{
  return g_strdup_printf (_ ("The joint “%s”"), part->joint.name);
}

static char *
name_direct_follower (const MtScene *scene, const char *dimension)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    for (guint k = 0; k < part->shapes->len; k++)
      if (mt_formulas_mention (g_array_index (part->shapes, MtShape, k).formulas, dimension))
        return mt_part_name_feature (part, k);
    if (mt_formulas_mention (part->joint.formulas, dimension))
      return name_joint (part);
  }

  return NULL;
}

char *
mt_scene_name_follower (const MtScene *scene, const char *dimension)
{
  const GArray *all = mt_scene_get_dimensions (scene);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  char *follower = NULL;

  g_ptr_array_add (names, (gpointer) dimension);
  for (guint i = 0; !follower && i < names->len; i++) {
    follower = name_direct_follower (scene, names->pdata[i]);
    for (guint k = 0; k < mt_dimensions_count (all); k++) {
      const MtDimension *other = &g_array_index (all, MtDimension, k);

      if (mt_formula_mentions (other->formula, names->pdata[i]) &&
          !g_ptr_array_find (names, other->name, NULL))
        g_ptr_array_add (names, other->name);
    }
  }

  return follower;
}

/* Takes @name. */
static gboolean
blame (char *name, const GError *cause, GError **error)
{
  g_autofree char *taken = name;

  return taken ? mt_refuse (error, _ ("%s has no value. %s"), taken, cause->message)
               : mt_refuse (error, "%s", cause->message);
}

static gboolean
update_joint (MtScene *draft, const MtPart *old, GError **error)
{
  g_autoptr (GError) cause = NULL;

  return !old->joint.formulas ||
         mt_part_evaluate_origin (mt_draft_edit_part (draft, old->id),
                                  mt_scene_get_dimensions (draft), &cause) ||
         blame (name_joint (old), cause, error);
}

static gboolean
update_shapes (MtScene *draft, const MtPart *old, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GArray) shapes = mt_shapes_copy (old->shapes);

  for (guint i = 0; i < shapes->len; i++)
    if (!mt_shape_evaluate (&g_array_index (shapes, MtShape, i), mt_scene_get_dimensions (draft),
                            &cause))
      return blame (mt_part_name_feature (old, i), cause, error);

  if (mt_shapes_equal (shapes, old->shapes))
    return TRUE;

  MtPart *part = mt_draft_edit_part (draft, old->id);

  mt_shapes_follow_faces (shapes, old->shapes);
  g_array_unref (part->shapes);
  part->shapes = g_steal_pointer (&shapes);
  mt_part_drop_proxies (part);
  if (!mt_draft_bake (draft, part, error))
    return FALSE;

  mt_draft_follow_features (draft, old, TRUE);
  return TRUE;
}

MtScene *
mt_edit_set_dimensions (const MtScene *scene, GArray *dimensions, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GError) cause = NULL;
  guint culprit;

  if (!mt_dimensions_solve (dimensions, &culprit, &cause)) {
    blame (mt_scene_name_follower (scene, g_array_index (dimensions, MtDimension, culprit).name),
           cause, error);
    return NULL;
  }

  mt_draft_set_dimensions (draft, dimensions);
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (!update_joint (draft, mt_scene_part_at (scene, i), error) ||
        !update_shapes (draft, mt_scene_part_at (scene, i), error))
      return NULL;

  return mt_draft_seal (draft, error);
}

MtScene *
mt_edit_type_origin (const MtScene *scene, MtPartId id, guint first, const char *const *texts,
                     GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  if (!mt_part_type_origin (part, first, texts, mt_scene_get_dimensions (scene), error))
    return NULL;
  if (!mt_part_is_root (part) || !part->joint.formulas)
    return mt_draft_seal (draft, error);

  mt_refuse (error,
             _ ("“%s” hangs on no joint. Only the origin of a joint can follow a dimension."),
             part->name);
  return NULL;
}

static guint
count_turning_formulas (const MtJoint *joint)
{
  guint count = 0;

  for (guint i = MT_MEASURE_ROTATE; i < MT_MEASURE_SIZE; i++)
    count += mt_formulas_get (joint->formulas, i) != NULL;
  return count;
}

static gboolean
has_member (const MtScene *scene, const char *name)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    for (guint k = 1; k <= mt_part_count_members (mt_scene_part_at (scene, i)); k++)
      if (g_str_equal (mt_part_get_member (mt_scene_part_at (scene, i), k)->name, name))
        return TRUE;

  return FALSE;
}

void
mt_scene_warn_of_lost_formulas (const MtScene *before, const MtScene *after, MtWarnings *warnings)
{
  for (guint i = 0; mt_scene_get_dimensions (before) && i < mt_scene_count_parts (after); i++) {
    const MtJoint *is = &mt_scene_part_at (after, i)->joint;
    const MtPart *was = is->name ? mt_scene_find_joint (before, is->name, NULL) : NULL;

    if (was && was->joint.formulas &&
        (!is->formulas || count_turning_formulas (is) < count_turning_formulas (&was->joint)))
      mt_warn_at (warnings, NULL, 0,
                  _ ("The joint “%s” has numbers now where it followed a dimension."), is->name);
  }

  for (guint i = 0; mt_scene_get_dimensions (before) && i < mt_scene_count_parts (before); i++) {
    const MtPart *was = mt_scene_part_at (before, i);

    if (was->joint.formulas && !mt_scene_get_part (after, was->id) && has_member (after, was->name))
      mt_warn_at (warnings, NULL, 0, _ ("The place of “%s” no longer follows a dimension."),
                  was->name);
  }
}
