/* Going along the steps of a sequence: where the parts are, and how near they come. */
#include "contact/collision-world.h"
#include "motion/assembly-sequence.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "collision/query.h"
#include "math/screw.h"
#include "model/ids.h"
#include "motion/body-trajectory.h"

/* The gap is measured at so many even places, and at every corner. */
#define GAP_PLACES 100

#define NO_GAP ((MtTightest){ .distance = INFINITY })

typedef struct {
  MtTransform motion;
  MtVec3 shift; /* To the next place, if the way there is straight. */
  double travel;
} Place;

static MtScrew
get_leg (const MtAssemblyStep *step, guint index)
{
  return mt_screw_between (&g_array_index (step->motions, MtTransform, index),
                           &g_array_index (step->motions, MtTransform, index + 1));
}

static double
measure_leg (const MtAssemblyStep *step, const MtScene *scene, guint index)
{
  const MtScrew leg = get_leg (step, index);

  return mt_screw_measure (&leg, mt_scene_get_bounds (scene, step->id),
                           &g_array_index (step->motions, MtTransform, index));
}

static double
measure_step (const MtAssemblyStep *step, const MtScene *scene)
{
  double length = 0;

  for (guint i = 0; i + 1 < step->motions->len; i++)
    length += measure_leg (step, scene, i);

  return length;
}

/* After that @share of the way out, at an even pace. */
static MtTransform
find_motion (const MtAssemblyStep *step, const MtScene *scene, double share)
{
  double travel = share * measure_step (step, scene);

  for (guint i = 0; i + 1 < step->motions->len; i++) {
    const MtScrew leg = get_leg (step, i);
    const double length = measure_leg (step, scene, i);

    if (travel < length)
      return mt_screw_apply (&leg, &g_array_index (step->motions, MtTransform, i), travel / length);

    travel -= length;
  }

  return g_array_index (step->motions, MtTransform, step->motions->len - 1);
}

GArray *
mt_assembly_sequence_pose (const GArray *sequence, const MtScene *scene, double steps)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (MtTransform));

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    g_array_append_vals (
      frames, (const MtTransform[]){ mt_scene_get_frame (scene, mt_scene_part_at (scene, i)->id) },
      1);

  for (guint k = (guint) CLAMP (steps, 0, sequence->len); k < sequence->len; k++) {
    const MtAssemblyStep *step = &g_array_index (sequence, MtAssemblyStep, k);
    const double share = mt_min (k + 1 - steps, 1);
    const MtTransform motion = find_motion (step, scene, share * share * (3 - 2 * share));

    for (guint i = 0; i < frames->len; i++)
      if (mt_ids_contain (step->parts, mt_scene_part_at (scene, i)->id))
        g_array_index (frames, MtTransform, i) =
          mt_transform_compose (motion, g_array_index (frames, MtTransform, i));
  }

  return frames;
}

GArray *
mt_assembly_step_get_trajectories (const MtAssemblyStep *step, const MtScene *scene)
{
  GArray *trajectories = mt_body_trajectories_new ();

  for (guint i = 0; i < step->parts->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (step->parts, MtPartId, i));
    const MtTransform seat = mt_scene_get_frame (scene, part->id);
    const MtMesh *mesh = part->solid ? part->solid : part->looks;
    MtBodyTrajectory *trajectory =
      mesh ? mt_body_trajectories_add (trajectories, mesh, seat) : NULL;

    for (guint k = 1; trajectory && k < step->motions->len; k++)
      mt_body_trajectory_extend (
        trajectory, mt_transform_compose (g_array_index (step->motions, MtTransform, k), seat));
  }

  return trajectories;
}

/* Along a straight stretch, halving finds the narrowest place exactly. */
static double
narrow_along (const MtBody *moving, const MtBody *still, MtVec3 shift, double limit)
{
  const MtVec3 direction = mt_vec3_normalize (shift);
  const MtSpan range = { 0, mt_vec3_length (shift) };
  MtSpan gap = { 0, limit };

  for (double trial = limit - MT_TOUCH_TOLERANCE;
       range.to > 0 && isfinite (limit) && gap.to - gap.from > MT_TOUCH_TOLERANCE;
       trial = mt_span_middle (gap))
    *(isfinite (mt_query_approach (moving, still, direction, trial, range, MT_APPROACH_ANY))
        ? &gap.to
        : &gap.from) = trial;

  return gap.to;
}

/* The gap at @place, or with @goes_on from there to the next, if it is under that of @tightest. */
static MtTightest
narrow (const MtCollisionWorld *world, const Place *place, gboolean goes_on, MtTightest tightest)
{
  for (MtPairIter pair = MT_PAIRS (world, INFINITY); mt_pair_iter_next (&pair);) {
    const MtBody moving = { pair.moving->body.mesh,
                            mt_transform_compose (place->motion, pair.moving->body.frame) };
    const MtBody still = pair.other->body;

    const double gap = goes_on ? narrow_along (&moving, &still, place->shift, tightest.distance)
                               : mt_query_gap (&moving, &still, tightest.distance).distance;

    if (gap < tightest.distance - MT_SAVED_EPSILON)
      tightest = (MtTightest){ gap, pair.other->id, place->travel };
  }

  return tightest;
}

/* The parts that are in place by the step @index, and its own. */
static GArray *
list_in_place (const GArray *sequence, const MtScene *scene, guint index)
{
  GArray *ids = mt_ids_new ();

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    gboolean is_there = part->solid != NULL;

    for (guint k = index + 1; is_there && k < sequence->len; k++)
      is_there = !mt_ids_contain (g_array_index (sequence, MtAssemblyStep, k).parts, part->id);

    if (is_there)
      g_array_append_val (ids, part->id);
  }

  return ids;
}

static GArray *
list_places (const MtAssemblyStep *step, const MtScene *scene)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Place));
  const double stride = measure_step (step, scene) / GAP_PLACES;
  double travel = 0;

  for (guint i = 0; stride > 0 && i + 1 < step->motions->len; i++) {
    const MtScrew leg = get_leg (step, i);
    const double length = measure_leg (step, scene, i);
    const int count = (int) ceil (length / stride);

    for (int k = 0; k < count; k++) {
      const Place place = {
        mt_screw_apply (&leg, &g_array_index (step->motions, MtTransform, i), (double) k / count),
        mt_vec3_scale (leg.axis, leg.angle > MT_SAVED_EPSILON ? 0 : leg.slide / count), travel
      };

      g_array_append_val (places, place);
      travel += length / count;
    }
  }

  return places;
}

/* At its seat a part touches. It has left the seat once the gap has stopped widening. */
static guint
count_seated (const MtCollisionWorld *world, const GArray *places)
{
  double last = -1;

  for (guint i = 0; i < places->len; i++) {
    const double gap = narrow (world, &g_array_index (places, Place, i), FALSE, NO_GAP).distance;

    if (gap <= last + MT_GAP_TOLERANCE || isinf (gap))
      return i;

    last = gap;
  }

  return places->len;
}

/* The places come first, so that few of the stretches between them need halving. */
MtTightest
mt_assembly_sequence_find_tightest (const GArray *sequence, const MtScene *scene, guint index)
{
  const MtAssemblyStep *step = &g_array_index (sequence, MtAssemblyStep, index);
  g_autoptr (GArray) present = list_in_place (sequence, scene, index);
  g_autoptr (GArray) places = list_places (step, scene);
  g_autoptr (MtCollisionWorld) world = mt_collision_world_new (
    scene, (MtPairFilter){ .moved = step->parts, .move_as_one = TRUE, .present = present });
  const guint first = count_seated (world, places);
  MtTightest tightest = NO_GAP;

  for (int pass = 0; pass < 2; pass++)
    for (guint i = first; i < places->len && tightest.distance > MT_TOUCH_TOLERANCE; i++)
      tightest = narrow (world, &g_array_index (places, Place, i), pass > 0, tightest);

  return tightest;
}

char *
mt_assembly_sequence_describe_tightest (const MtAssemblyStep *step, const MtScene *scene,
                                        MtTightest tightest)
{
  if (!step->is_free && !step->is_recorded)
    return g_strdup (_ ("No straight way in is free. Plan or record a path for it."));
  if (!step->is_free && step->blocker == MT_NO_PART)
    return g_strdup (_ ("Its path runs through the floor."));
  if (!step->is_free)
    return g_strdup_printf (_ ("Its path runs through “%s”."),
                            mt_scene_get_part (scene, step->blocker)->name);
  if (isinf (tightest.distance))
    return g_strdup (_ ("It comes near nothing until it reaches its seat."));

  return g_strdup_printf (_ ("The tightest gap is %s mm, to “%s”, %s mm from the seat."),
                          mt_number_rounded (tightest.distance, 3).text,
                          mt_scene_get_part (scene, tightest.other)->name,
                          mt_number_rounded (tightest.travel, 1).text);
}
