#include "motion/contact-limits.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "contact/continuous-checker.h"
#include "edit/joint.h"
#include "edit/pose.h"

#define MOST_HALVINGS 12

/* Limits are found and kept to this share of a degree or a millimetre. */
#define GRAIN 1e-4

typedef struct {
  const MtScene *scene;
  const MtPart *part;
  MtKinematicTree *tree;
  MtCollisionWorld *world;
  MtContinuousChecker *continuous;
} Search;

static void
search_clear (Search *self)
{
  g_clear_pointer (&self->continuous, mt_continuous_checker_free);
  g_clear_pointer (&self->tree, mt_kinematic_tree_free);
  g_clear_pointer (&self->world, mt_collision_world_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* Rounding bores takes too long for a drag. */
static Search
search_new (const MtScene *scene, MtPartId id, double travel, gboolean rounds_bores)
{
  MtKinematicTree *tree = mt_kinematic_tree_new (scene);
  g_autofree double *gains = g_new0 (double, tree->n_links);

  mt_kinematic_tree_find_gains (tree, mt_kinematic_tree_get_variable (tree, id), gains);

  g_autofree guint *groups = mt_kinematic_tree_group (tree, gains);
  MtCollisionWorld *world = mt_collision_world_new (
    scene, (MtPairFilter){ .tree = tree, .flags = MT_CHECK_ADJACENT, .groups = groups });
  MtContinuousChecker *continuous = mt_continuous_checker_new (world, travel);

  if (rounds_bores)
    mt_collision_world_round_bores (world, id);
  mt_collision_world_skip_overlaps (world);

  return (Search){ scene, mt_scene_get_part (scene, id), tree, world, continuous };
}

/* Returns the share of the stride that is free, and names in @stop what ends it. */
static double
try_stride (const Search *self, MtContactLimit *stop)
{
  MtPartId met[2] = { MT_NO_PART, MT_NO_PART };
  const double share = mt_continuous_checker_try (self->continuous, met);
  const gboolean is_turned =
    met[1] != MT_NO_PART && mt_scene_is_carried_by (self->scene, met[1], self->part->id);

  *stop = (MtContactLimit){ 0, share < 1, met[is_turned], met[!is_turned] };
  return share;
}

/* The next pose on the way to @target, with the solids placed for the stride there. */
static MtScene *
stride_towards (const Search *self, const MtScene *scene, double target)
{
  const double value = mt_scene_get_value (scene, self->part->id);
  const double longest = mt_joint_type_turns (self->part->joint.type)
                           ? mt_radians (MT_LONGEST_TURN)
                           : mt_box_diagonal (mt_scene_get_bounds (scene, self->part->id)) / 8 +
                               fabs (target - value) / 64 + 1;
  double stride = CLAMP (target - value, -longest, longest);

  for (int i = 0;; i++) {
    g_autoptr (MtScene) next = mt_edit_drive_towards (
      scene, self->part->id, stride == target - value ? target : value + stride, NULL);

    if (!next)
      return NULL;

    const double excess =
      mt_continuous_checker_place (self->continuous, scene, next) / mt_radians (MT_LONGEST_TURN);

    if (excess <= 1.01 || i == MOST_HALVINGS)
      return g_steal_pointer (&next);

    /* Followers keep in proportion, and the joints of a loop do not. */
    stride /= i == 0 ? excess : 2;
  }
}

static MtContactLimit
find_stop (const Search *self, double target, const MtProgress *progress)
{
  const double start = mt_scene_get_value (self->scene, self->part->id);
  const double grain = mt_joint_type_from_user (self->part->joint.type, GRAIN);
  g_autoptr (MtScene) scene = mt_scene_ref (self->scene);
  double value = start;

  while (value != target &&
         mt_progress_report (progress, (guint) (1000 * (value - start) / (target - start)), 1000) &&
         mt_scene_advance (&scene, stride_towards (self, scene, target))) {
    const double next = mt_scene_get_value (scene, self->part->id);
    MtContactLimit stop = { 0 };
    const double share = try_stride (self, &stop);

    if (stop.is_blocked) {
      const double met = (value + share * (next - value)) / grain;

      stop.value =
        target > start ? mt_max (start, grain * floor (met)) : mt_min (start, grain * ceil (met));
      return stop;
    }

    if ((next - value) * (target - start) <= 0)
      break;

    value = next;
  }

  return (MtContactLimit){ .value = value };
}

MtContactLimit
mt_contact_limit_find (const MtScene *scene, MtPartId id, double target)
{
  g_auto (Search) search =
    search_new (scene, id, fabs (target - mt_scene_get_value (scene, id)), FALSE);

  return find_stop (&search, target, NULL);
}

gboolean
mt_contact_limits_find (const MtScene *scene, MtPartId id, MtContactLimits *stops,
                        const MtProgress *progress, GError **error)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  const double value = mt_scene_get_value (scene, id);
  const gboolean is_endless = joint->type == MT_JOINT_CONTINUOUS;
  const MtSpan range = is_endless ? (MtSpan){ value - 2 * G_PI, value + 2 * G_PI } : joint->limits;
  const MtProgress stages[] = { mt_progress_stage (progress, 0, 0.5),
                                mt_progress_stage (progress, 0.5, 1) };
  g_autoptr (MtScene) settable = mt_edit_drive (scene, id, value, error);

  if (!settable || !mt_scene_check_solids (scene, error))
    return FALSE;

  g_auto (Search) search =
    search_new (scene, id, range.to - range.from, mt_joint_type_turns (joint->type));

  *stops = (MtContactLimits){ find_stop (&search, range.from, &stages[0]),
                              find_stop (&search, range.to, &stages[1]),
                              g_array_ref (search.world->skipped) };

  if (is_endless && stops->lower.value == range.from && stops->upper.value == range.to) {
    stops->lower.value = mt_min (value, -G_PI);
    stops->upper.value = stops->lower.value + 2 * G_PI;
  }

  return TRUE;
}

void
mt_contact_limits_clear (MtContactLimits *stops)
{
  g_clear_pointer (&stops->skipped, g_array_unref);
}

static void
describe_stop (GString *text, const char *side, const MtContactLimit *stop, const MtScene *scene,
               const MtJoint *joint)
{
  const MtJointType type = joint->type;
  const gboolean is_limit = type != MT_JOINT_CONTINUOUS &&
                            (stop->value == joint->limits.from || stop->value == joint->limits.to);
  const double unit = mt_joint_type_from_user (type, 0.01);
  g_autofree char *value = mt_joint_type_format (type, unit * round (stop->value / unit));

  g_string_append_printf (text, "%s%s %s, ", text->len > 0 ? "\n" : "", side, value);

  if (!stop->is_blocked)
    g_string_append (text, is_limit ? _ ("its present limit") : _ ("with nothing in the way"));
  else if (stop->blocker == MT_NO_PART)
    g_string_append_printf (text, _ ("where “%s” meets the floor"),
                            mt_scene_get_part (scene, stop->moving)->name);
  else
    g_string_append_printf (text, _ ("where “%s” meets “%s”"),
                            mt_scene_get_part (scene, stop->moving)->name,
                            mt_scene_get_part (scene, stop->blocker)->name);
}

char *
mt_contact_limits_describe (const MtContactLimits *stops, const MtScene *scene, MtPartId id)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  GString *text = g_string_new (NULL);

  describe_stop (text, _ ("Lower:"), &stops->lower, scene, joint);
  describe_stop (text, _ ("Upper:"), &stops->upper, scene, joint);

  for (guint i = 0; i < stops->skipped->len; i++) {
    g_autofree char *names =
      mt_collision_describe (scene, g_array_index (stops->skipped, MtPartPair, i));

    g_string_append_c (text, '\n');
    g_string_append_printf (text, _ ("Skipped, as they overlap already: %s"), names);
  }

  return g_string_free (text, FALSE);
}

MtScene *
mt_edit_limit_by_contact (const MtScene *scene, MtPartId id, const MtContactLimits *stops,
                          GError **error)
{
  MtJointSpec spec = mt_joint_spec_current (scene, id);
  const gboolean goes_round = !stops->lower.is_blocked && !stops->upper.is_blocked &&
                              stops->upper.value - stops->lower.value >= 2 * G_PI - MT_EPSILON;

  if (spec.type == MT_JOINT_CONTINUOUS && goes_round)
    return mt_scene_ref (scene);

  spec.type = spec.type == MT_JOINT_CONTINUOUS ? MT_JOINT_REVOLUTE : spec.type;
  spec.limits = (MtSpan){ stops->lower.value, stops->upper.value };
  return mt_edit_joint (scene, id, spec, error);
}
