/* The joint goes in strides. Within one, each pair of parts is taken to move as a screw: that is
 * exact for one joint, and very nearly so with followers and loops. */
#include "motion/stops.h"

#include "analysis/checker.h"
#include "base/error.h"
#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/passage.h"
#include "model/attach.h"
#include "model/edit.h"
#include "model/loop.h"
#include "motion/floor.h"

/* In degrees: no part turns further in a stride. */
#define LONGEST_TURN 2.0
#define MOST_HALVINGS 12

/* Limits are found and kept to this share of a degree or a millimetre. */
#define GRAIN 1e-4

typedef struct {
  MtPartId id;
  const MtMesh *mesh;
  guint group;
  MtTransform frames[2]; /* Before and after the stride. */
  MtBox box;             /* Around all of that. */
} Solid;

typedef struct {
  const MtScene *scene;
  const MtPart *part;
  MtMesh *floor;
  GArray *solids;
  GArray *skipped;
} Search;

static void
search_clear (Search *self)
{
  g_clear_pointer (&self->floor, mt_mesh_unref);
  g_clear_pointer (&self->solids, g_array_unref);
  g_clear_pointer (&self->skipped, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

/* Returns the angle by which a part turns at most. */
static double
place_solids (const Search *self, const MtScene *before, const MtScene *after)
{
  double turn = 0;

  for (guint i = 0; i < self->solids->len; i++) {
    Solid *solid = &g_array_index (self->solids, Solid, i);

    solid->frames[0] = mt_scene_get_frame (before, solid->id);
    solid->frames[1] = mt_scene_get_frame (after, solid->id);

    const MtScrew screw = mt_screw_between (&solid->frames[0], &solid->frames[1]);
    const double bulge =
      mt_screw_measure (&screw, solid->mesh->bounds, &solid->frames[0]) * screw.angle +
      MT_TOUCH_TOLERANCE;
    const MtBox box = mt_box_join (mt_box_transform (solid->mesh->bounds, &solid->frames[0]),
                                   mt_box_transform (solid->mesh->bounds, &solid->frames[1]));

    solid->box = (MtBox){ mt_vec3_step (box.min, MT_VEC3_ONE, -bulge),
                          mt_vec3_step (box.max, MT_VEC3_ONE, bulge) };
    turn = mt_max (turn, screw.angle);
  }

  return turn;
}

/* Each pair once, with a part that moves first. */
static gboolean
may_meet (const Search *self, const Solid *a, const Solid *b)
{
  const MtPartPair pair = mt_part_pair (a->id, b->id);

  return a->group != b->group && a->group != MT_GROUP_STILL &&
         (b->group == MT_GROUP_STILL || a > b) && mt_box_separation (a->box, b->box) <= 0 &&
         !mt_scene_allows (self->scene, a->id, b->id) &&
         !g_array_binary_search (self->skipped, &pair, mt_part_pair_compare, NULL);
}

static void
list_skipped (const Search *self)
{
  const Solid *solids = (const Solid *) self->solids->data;
  MtVec3 where;

  place_solids (self, self->scene, self->scene);

  for (const Solid *a = solids; a < solids + self->solids->len; a++)
    for (const Solid *b = solids; b < solids + self->solids->len; b++)
      if (may_meet (self, a, b) && mt_contact_collides (&(MtBody){ a->mesh, a->frames[0] },
                                                        &(MtBody){ b->mesh, b->frames[0] }, &where))
        g_array_sort (g_array_append_vals (self->skipped,
                                           (const MtPartPair[]){ mt_part_pair (a->id, b->id) }, 1),
                      mt_part_pair_compare);
}

static Search
search_new (const MtScene *scene, MtPartId id, double travel)
{
  g_autoptr (MtRig) rig = mt_rig_new (scene);
  g_autofree double *gains = g_new0 (double, rig->n_links);
  const MtBox all = mt_scene_get_bounds (scene, MT_NO_PART);
  Search self = { scene, mt_scene_get_part (scene, id),
                  mt_floor_new (scene, (MtBox){ mt_vec3_step (all.min, MT_VEC3_ONE, -travel),
                                                mt_vec3_step (all.max, MT_VEC3_ONE, travel) }),
                  g_array_new (FALSE, FALSE, sizeof (Solid)),
                  g_array_new (FALSE, FALSE, sizeof (MtPartPair)) };

  mt_rig_find_gains (rig, rig->links[rig->seats[id].link].setting, gains);

  g_autofree guint *groups = mt_rig_group (rig, gains);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (part->solid)
      g_array_append_vals (
        self.solids,
        &(Solid){ .id = part->id, .mesh = part->solid, .group = groups[rig->seats[part->id].link] },
        1);
  }

  if (self.floor)
    g_array_append_vals (self.solids, &(Solid){ .mesh = self.floor, .group = MT_GROUP_STILL }, 1);

  list_skipped (&self);
  return self;
}

/* Returns the share of the stride that is free, and names in @stop what ends it. */
static double
try_stride (const Search *self, MtStop *stop)
{
  const Solid *solids = (const Solid *) self->solids->data;
  double least = 1;
  MtVec3 where;

  for (const Solid *a = solids; a < solids + self->solids->len; a++) {
    for (const Solid *b = solids; a->group != MT_GROUP_STILL && b < solids + self->solids->len;
         b++) {
      if (!may_meet (self, a, b))
        continue;

      const MtTransform from = mt_transform_relative (&b->frames[0], &a->frames[0]);
      const MtTransform to = mt_transform_relative (&b->frames[1], &a->frames[1]);
      const MtScrew screw = mt_screw_between (&from, &to);
      const double share = mt_passage_find (
        &(MtBody){ a->mesh, from }, &(MtBody){ b->mesh, MT_TRANSFORM_IDENTITY }, &screw, &where);
      const gboolean is_turned =
        b->id != MT_NO_PART && mt_scene_is_carried_by (self->scene, b->id, self->part->id);

      if (share < least) {
        least = share;
        *stop = (MtStop){ 0, TRUE, is_turned ? b->id : a->id, is_turned ? a->id : b->id };
      }
    }
  }

  return least;
}

/* The most that a joint turns. Frames cannot tell that, for they hide whole turns. */
static double
measure_turn (const MtScene *before, const MtScene *after)
{
  double turn = 0;

  for (guint i = 0; i < mt_scene_count_parts (before); i++) {
    const MtPart *part = mt_scene_part_at (before, i);

    if (mt_joint_type_turns (part->joint.type))
      turn = mt_max (
        turn, fabs (mt_scene_get_value (after, part->id) - mt_scene_get_value (before, part->id)));
  }

  return turn;
}

/* The next pose on the way to @target, with the solids placed for the stride there. */
static MtScene *
stride_towards (const Search *self, const MtScene *scene, double target)
{
  const double value = mt_scene_get_value (scene, self->part->id);
  const double longest = mt_joint_type_turns (self->part->joint.type)
                           ? mt_radians (LONGEST_TURN)
                           : mt_box_diagonal (mt_scene_get_bounds (scene, self->part->id)) / 8 +
                               fabs (target - value) / 64 + 1;
  double stride = CLAMP (target - value, -longest, longest);

  for (int i = 0;; i++) {
    g_autoptr (MtScene) next = mt_edit_drive_towards (
      scene, self->part->id, stride == target - value ? target : value + stride, NULL);

    if (!next)
      return NULL;

    const double excess = mt_max (measure_turn (scene, next), place_solids (self, scene, next)) /
                          mt_radians (LONGEST_TURN);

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
  g_auto (Search) search = search_new (scene, id, fabs (target - mt_scene_get_value (scene, id)));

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

  g_auto (Search) search = search_new (scene, id, range.to - range.from);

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
