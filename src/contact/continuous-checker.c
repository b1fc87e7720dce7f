#include "contact/continuous-checker.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/screw-cast.h"
#include "features/bores.h"

struct MtContinuousChecker {
  MtCollisionWorld *world; /* Its solids stand as they do before the stride. */
  MtTransform *ends;       /* Of each solid. */
};

MtContinuousChecker *
mt_continuous_checker_new (MtCollisionWorld *world, double travel)
{
  MtContinuousChecker *self = g_new (MtContinuousChecker, 1);
  MtBox room = mt_box_widen (mt_scene_get_bounds (world->scene, MT_NO_PART), travel);

  /* A turn can take a part below all that is there now. */
  room.min.z = mt_min (room.min.z, world->settings.floor);
  mt_collision_world_add_floor (world, room);

  *self = (MtContinuousChecker){ world, g_new0 (MtTransform, world->n_solids + 1) };
  return self;
}

void
mt_continuous_checker_free (MtContinuousChecker *self)
{
  g_free (self->ends);
  g_free (self);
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

double
mt_continuous_checker_place (MtContinuousChecker *self, const MtScene *before, const MtScene *after)
{
  double turn = measure_turn (before, after);

  for (guint i = 0; i < self->world->n_solids; i++) {
    MtSolid *solid = &self->world->solids[i];
    const MtBox bounds = solid->body.mesh->bounds;

    solid->body.frame = mt_scene_get_frame (before, solid->id);
    self->ends[i] = mt_scene_get_frame (after, solid->id);

    const MtScrew screw = mt_screw_between (&solid->body.frame, &self->ends[i]);
    const double bulge = mt_screw_measure (&screw, bounds, &solid->body.frame) * screw.angle;

    solid->box = mt_box_widen (mt_box_join (mt_box_transform (bounds, &solid->body.frame),
                                            mt_box_transform (bounds, &self->ends[i])),
                               bulge + MT_TOUCH_TOLERANCE);
    turn = mt_max (turn, screw.angle);
  }

  return turn;
}

double
mt_continuous_checker_try (const MtContinuousChecker *self, MtPartId met[2])
{
  double least = 1;
  MtVec3 where;

  for (MtPairIter pair = MT_PAIRS (self->world, 0); mt_pair_iter_next (&pair);) {
    const MtSolid *a = pair.moving;
    const MtSolid *b = pair.other;
    const MtTransform from = mt_transform_relative (&b->body.frame, &a->body.frame);
    const MtTransform to = mt_transform_relative (&self->ends[b - self->world->solids],
                                                  &self->ends[a - self->world->solids]);
    const MtScrew screw = mt_screw_between (&from, &to);
    const double share =
      mt_screw_cast (&(MtBody){ a->body.mesh, from },
                     &(MtBody){ b->body.mesh, MT_TRANSFORM_IDENTITY }, &screw, &where);

    if (share < least) {
      least = share;
      met[0] = a->id;
      met[1] = b->id;
    }
  }

  return least;
}
