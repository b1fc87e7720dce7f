#include "model/construct.h"

#include "base/error.h"
#include "base/limits.h"
#include "cad/build.h"
#include "cad/job.h"
#include "model/feature-groups.h"
#include "model/feature-steps.h"

static const MtShape *
member_of (const MtPart *part, const MtFeatureGroup *group, guint place)
{
  return &g_array_index (part->shapes, MtShape, g_array_index (group->indices, guint, place));
}

static gboolean
has_one_colour (const MtPart *part, const MtFeatureGroup *group)
{
  for (guint i = 0; i < group->indices->len; i++)
    if (mt_shape_is_solid (member_of (part, group, i)) &&
        !mt_colour_equal (member_of (part, group, i)->colour, member_of (part, group, 0)->colour))
      return FALSE;

  return TRUE;
}

static GArray *
list_steps (const MtPart *part, const MtFeatureGroup *group, MtFeatureSetting setting,
            gboolean is_painted)
{
  GArray *steps = mt_csg_new ();

  setting.reach = MT_BOX_EMPTY;
  for (guint i = 0; i < group->indices->len; i++) {
    const MtShape *shape = member_of (part, group, i);
    const gboolean is_import = mt_shape_kind_is_imported (shape->kind);
    const guint first = steps->len;

    setting.has_mesh |= is_import;
    mt_shape_add_steps (shape, g_array_index (group->indices, guint, i), &setting, steps);
    for (guint k = first; is_painted && mt_shape_is_solid (shape) && k < steps->len; k++)
      g_array_index (steps, MtCsgStep, k).colour =
        shape->colour.alpha > 0 || is_import ? shape->colour : MT_COLOUR_DEFAULT;
  }

  return steps;
}

static guint
find_first_built_step (const MtPart *part, const GArray *steps)
{
  guint index = 0;

  while (mt_shape_is_plain (
    &g_array_index (part->shapes, MtShape, g_array_index (steps, MtCsgStep, index).feature)))
    index++;
  return index;
}

/* It takes after its first feature, and stands in that one's frame. So it is the same solid when
 * the part is given another frame or colour. */
static MtShape
start_solid (const MtShape *first, gboolean has_its_colour)
{
  MtShape solid = mt_shape_default (MT_SHAPE_POLYHEDRON);

  solid.use = first->use;
  solid.placement = first->placement;
  solid.colour = has_its_colour ? first->colour : solid.colour;
  solid.member = first->member;
  solid.decimation = first->decimation;
  solid.is_replaced = first->is_replaced;
  solid.name = first->name;
  solid.material = first->material;
  solid.foreign = first->foreign;
  solid.mjcf = first->mjcf;
  return mt_shape_copy (&solid);
}

static gboolean
recall (MtShape *solid, const GArray *known)
{
  for (guint i = 0; known && i < known->len; i++) {
    const MtShape *other = &g_array_index (known, MtShape, i);

    if (g_strcmp0 (other->digest, solid->digest) == 0) {
      solid->surface = mt_mesh_ref (other->surface);
      solid->volume = other->volume;
      return TRUE;
    }
  }

  return FALSE;
}

/* A solid that takes too long is laid to the first feature that needs the converter, so that no
 * shorter list is waited for in turn. */
static gboolean
build_group (const MtPart *part, const MtFeatureGroup *group, const GArray *known, GArray *built,
             guint *culprit, GError **error)
{
  const gboolean is_painted = !has_one_colour (part, group);
  g_auto (MtShape) solid = start_solid (member_of (part, group, 0), !is_painted);
  const MtFeatureSetting setting = { .map = mt_transform_invert (
                                       mt_placement_to_frame (solid.placement)) };
  g_autoptr (GArray) steps = list_steps (part, group, setting, is_painted);
  g_autofree char *digest = mt_cad_job_digest (steps, steps->len);
  const guint doubted = find_first_built_step (part, steps);
  MtCadSolid made;
  guint step;

  solid.digest = g_ref_string_new (digest);
  if (!recall (&solid, known)) {
    if (!mt_cad_build (steps, MT_CAD_FOR_WORK, doubted, &made, &step, error)) {
      *culprit =
        g_array_index (steps, MtCsgStep, (*error)->domain == G_IO_ERROR ? doubted : step).feature;
      return FALSE;
    }

    solid.surface = made.mesh;
    solid.volume = made.volume;
  }

  mt_shapes_add_copy (built, &solid);
  return TRUE;
}

static gboolean
check_list (const MtPart *part, guint end, guint *culprit, GError **error)
{
  gboolean has_solid = part->members != NULL;
  double count = 0;

  for (*culprit = 0; *culprit < end; ++*culprit) {
    const MtShape *shape = &g_array_index (part->shapes, MtShape, *culprit);

    has_solid |= mt_shape_is_solid (shape);
    count += shape->is_proxy || shape->is_off ? 0 : mt_shape_count_copies (shape);
    if (!has_solid && !shape->is_off)
      return mt_refuse (error, _ ("No solid comes before it."));
    if (count > MT_MAX_FEATURES && !mt_shape_is_plain (shape))
      return mt_refuse (error, _ ("With it, the part has more features than the limit of %u."),
                        MT_MAX_FEATURES);
  }

  return TRUE;
}

/* Of the features before @end. @error is not NULL. */
static GArray *
build (const MtPart *part, guint end, const GArray *known, guint *culprit, GError **error)
{
  if (!check_list (part, end, culprit, error))
    return NULL;

  g_autoptr (GArray) groups = mt_part_group_features (part, end);
  g_autoptr (GArray) built = mt_shapes_new ();

  for (guint i = 0; i < groups->len; i++) {
    const MtFeatureGroup *group = &g_array_index (groups, MtFeatureGroup, i);

    for (guint k = 0; group->is_plain && k < group->indices->len; k++)
      mt_shapes_add_copy (built, member_of (part, group, k));
    if (!group->is_plain && !build_group (part, group, known, built, culprit, error))
      return NULL;
  }

  return g_steal_pointer (&built);
}

static gboolean
has_features (const MtPart *part)
{
  for (guint i = 0; i < part->shapes->len; i++)
    if (!mt_shape_is_plain (&g_array_index (part->shapes, MtShape, i)) ||
        g_array_index (part->shapes, MtShape, i).is_off)
      return TRUE;

  return FALSE;
}

gboolean
mt_part_construct (MtPart *part, const GArray *known, gboolean may_fail, GError **error)
{
  GArray *built = NULL;
  guint end = part->shapes->len;

  g_clear_pointer (&part->failure, g_ref_string_release);
  while (!built && has_features (part)) {
    g_autoptr (GError) cause = NULL;
    guint culprit = 0;

    built = build (part, end, known, &culprit, &cause);
    if (built)
      break;
    if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

    g_autofree char *failure = mt_part_blame_feature (part, culprit, cause->message);

    if (!may_fail)
      return mt_refuse (error, "%s", failure);

    g_clear_pointer (&part->failure, g_ref_string_release);
    part->failure = g_ref_string_new (failure);
    part->failed_feature = end = culprit;
  }

  g_clear_pointer (&part->built, g_array_unref);
  part->built = built;
  return TRUE;
}

/* A fillet that has been stretched is no fillet of the stretched solid. */
static gboolean
is_scaled_last (const MtPart *part)
{
  const MtVec3 size = mt_vec3_abs (part->scale);

  for (guint i = 0; i < part->shapes->len; i++)
    if (mt_shape_kinds[g_array_index (part->shapes, MtShape, i).kind].effect == MT_EFFECT_BLENDS)
      return size.x != size.y || size.x != size.z;

  return FALSE;
}

GPtrArray *
mt_part_list_recipes (const MtPart *part, MtTransform *stretch)
{
  const MtTransform scaling = mt_transform_scaling (part->scale);
  const MtFeatureSetting setting = { .map = is_scaled_last (part) ? MT_TRANSFORM_IDENTITY : scaling,
                                     .is_nominal = TRUE };
  g_autoptr (GArray) groups = mt_part_group_features (part, part->shapes->len);
  GPtrArray *recipes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  *stretch = is_scaled_last (part) ? scaling : MT_TRANSFORM_IDENTITY;
  for (guint i = 0; i < groups->len; i++) {
    const MtFeatureGroup *group = &g_array_index (groups, MtFeatureGroup, i);
    const MtShape *first = member_of (part, group, 0);

    if (!first->problem && !first->is_proxy &&
        mt_shape_serves (first, part->looks ? MT_SHAPE_FOR_LOOKS : MT_SHAPE_FOR_COLLISION))
      g_ptr_array_add (recipes, list_steps (part, group, setting, TRUE));
  }

  return recipes;
}
