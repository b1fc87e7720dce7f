#include "motion/stops.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "model/attach.h"
#include "model/edit.h"
#include "model/loop.h"
#include "motion/stride.h"

#define MOST_HALVINGS 12

/* Limits are found and kept to this share of a degree or a millimetre. */
#define GRAIN 1e-4

typedef struct {
  const MtScene *scene;
  const MtPart *part;
  MtRig *rig;
  MtStrides *strides;
  GArray *skipped;
} Search;

static void
search_clear (Search *self)
{
  g_clear_pointer (&self->strides, mt_strides_free);
  g_clear_pointer (&self->rig, mt_rig_free);
  g_clear_pointer (&self->skipped, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* Rounding bores takes too long for a drag. */
static Search
search_new (const MtScene *scene, MtPartId id, double travel, gboolean rounds_bores)
{
  MtRig *rig = mt_rig_new (scene);
  g_autofree double *gains = g_new0 (double, rig->n_links);

  mt_rig_find_gains (rig, rig->links[rig->seats[id].link].setting, gains);

  g_autofree guint *groups = mt_rig_group (rig, gains);
  MtStrides *strides = mt_strides_new (rig, groups, NULL, travel);

  if (rounds_bores)
    mt_strides_round_bores (strides, rig, id);

  return (Search){ scene, mt_scene_get_part (scene, id), rig, strides,
                   mt_strides_skip_overlaps (strides) };
}

/* Returns the share of the stride that is free, and names in @stop what ends it. */
static double
try_stride (const Search *self, MtStop *stop)
{
  MtPartId met[2] = { MT_NO_PART, MT_NO_PART };
  const double share = mt_strides_try (self->strides, met);
  const gboolean is_turned =
    met[1] != MT_NO_PART && mt_scene_is_carried_by (self->scene, met[1], self->part->id);

  *stop = (MtStop){ 0, share < 1, met[is_turned], met[!is_turned] };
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
      mt_strides_place (self->strides, scene, next) / mt_radians (MT_LONGEST_TURN);

    if (excess <= 1.01 || i == MOST_HALVINGS)
      return g_steal_pointer (&next);

    /* Followers keep in proportion, and the joints of a loop do not. */
    stride /= i == 0 ? excess : 2;
  }
}

static MtStop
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
    MtStop stop = { 0 };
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

  return (MtStop){ .value = value };
}

MtStop
mt_stop_find (const MtScene *scene, MtPartId id, double target)
{
  g_auto (Search) search =
    search_new (scene, id, fabs (target - mt_scene_get_value (scene, id)), FALSE);

  return find_stop (&search, target, NULL);
}

gboolean
mt_stops_find (const MtScene *scene, MtPartId id, MtStops *stops, const MtProgress *progress,
               GError **error)
{
  const MtJoint *joint = &mt_scene_get_part (scene, id)->joint;
  const double value = mt_scene_get_value (scene, id);
  const gboolean is_endless = joint->type == MT_JOINT_CONTINUOUS;
  const MtSpan range = is_endless ? (MtSpan){ value - 2 * G_PI, value + 2 * G_PI } : joint->limits;
  const MtProgress stages[] = { mt_progress_stage (progress, 0, 0.5),
                                mt_progress_stage (progress, 0.5, 1) };
  g_autoptr (MtScene) settable = mt_edit_drive (scene, id, value, error);

  if (!settable || !mt_checker_check_meshes (scene, error))
    return FALSE;

  g_auto (Search) search =
    search_new (scene, id, range.to - range.from, mt_joint_type_turns (joint->type));

  *stops = (MtStops){ find_stop (&search, range.from, &stages[0]),
                      find_stop (&search, range.to, &stages[1]), g_array_ref (search.skipped) };

  if (is_endless && stops->lower.value == range.from && stops->upper.value == range.to) {
    stops->lower.value = mt_min (value, -G_PI);
    stops->upper.value = stops->lower.value + 2 * G_PI;
  }

  return TRUE;
}

void
mt_stops_clear (MtStops *stops)
{
  g_clear_pointer (&stops->skipped, g_array_unref);
}

static void
describe_stop (GString *text, const char *side, const MtStop *stop, const MtScene *scene,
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
mt_stops_describe (const MtStops *stops, const MtScene *scene, MtPartId id)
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
mt_edit_limit_to_stops (const MtScene *scene, MtPartId id, const MtStops *stops, GError **error)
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
