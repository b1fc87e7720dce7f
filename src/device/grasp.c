#include "device/grasp.h"

#include "math/screw.h"
#include "mating/slot-pull.h"
#include "model/mass-properties.h"
#include "motion/compliant-move.h"

struct MtGrasp {
  MtScene *scene;
  MtPartId id;
  MtHoldOptions options;
  MtSlotPull *pull; /* Or NULL. */
  MtVec3 weight;
  MtVec3 grip; /* In the part's frame. */

  /* As they were when it was taken. */
  MtTransform hand;
  MtTransform frame;
};

static double
weigh (const MtScene *scene, MtPartId id)
{
  double mass = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (mt_scene_is_carried_by (scene, part->id, id))
      mass += mt_part_get_mass (part).mass;
  }

  return MT_GRAVITY * mass;
}

MtGrasp *
mt_grasp_new (const MtScene *scene, MtPartId id, MtTransform hand, MtHoldOptions options)
{
  const MtTransform frame = mt_scene_get_frame (scene, id);
  const MtBox bounds = mt_scene_get_bounds (scene, id);
  MtGrasp *self = g_new (MtGrasp, 1);

  *self = (MtGrasp){
    mt_scene_ref (scene),
    id,
    options,
    options.is_pulled ? mt_slot_pull_new (id) : NULL,
    mt_transform_local_direction (&options.view,
                                  mt_vec3 (0, 0, options.has_weight ? -weigh (scene, id) : 0)),
    mt_box_is_empty (bounds) ? MT_VEC3_ZERO
                             : mt_transform_local_point (&frame, mt_box_centre (bounds)),
    hand,
    frame,
  };
  return self;
}

void
mt_grasp_free (MtGrasp *self)
{
  g_clear_pointer (&self->pull, mt_slot_pull_free);
  mt_scene_unref (self->scene);
  g_free (self);
}

MtTransform
mt_grasp_get_frame (const MtGrasp *self)
{
  return mt_scene_get_frame (self->scene, self->id);
}

/* The part's frame, if nothing were in its way. */
static MtTransform
to_world (const MtGrasp *self, const MtTransform *hand)
{
  const MtTransform *view = &self->options.view;
  const MtVec3 turn = mt_transform_direction (view, mt_turn_between (&self->hand, hand));
  MtTransform frame = mt_transform_compose (
    mt_transform_rotation_about (mt_transform_point (&self->frame, self->grip), turn,
                                 mt_vec3_length (turn)),
    self->frame);

  frame.origin = mt_vec3_step (
    frame.origin, mt_transform_direction (view, mt_vec3_sub (hand->origin, self->hand.origin)),
    self->options.scale);
  return frame;
}

/* The reverse. */
static MtTransform
to_arm (const MtGrasp *self, const MtTransform *frame)
{
  const MtTransform *view = &self->options.view;
  const MtVec3 turn = mt_transform_local_direction (view, mt_turn_between (&self->frame, frame));
  const MtVec3 shift = mt_vec3_sub (mt_transform_point (frame, self->grip),
                                    mt_transform_point (&self->frame, self->grip));
  MtTransform hand =
    mt_transform_compose (mt_transform_rotation (turn, mt_vec3_length (turn)), self->hand);

  hand.origin = mt_vec3_step (self->hand.origin, mt_transform_local_direction (view, shift),
                              1 / self->options.scale);
  return hand;
}

MtHeldState
mt_grasp_follow (MtGrasp *self, MtTransform hand)
{
  const MtTransform loose = to_world (self, &hand);
  const MtSpringPull spring = {
    self->id, self->grip,
    self->pull ? mt_slot_pull_apply (self->pull, self->scene, loose, NULL, NULL).frame : loose,
    self->options.scale * sqrt (1000 * MT_COUPLING_TORSION / MT_COUPLING_STIFFNESS), MT_NO_PART
  };

  mt_compliant_move (&self->scene, &spring);

  const MtTransform end = mt_grasp_get_frame (self);

  return (MtHeldState){ to_arm (self, &end), self->weight, 0 };
}
