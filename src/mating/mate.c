#include "mating/mate.h"

#include "base/error.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "edit/joint.h"
#include "edit/part.h"
#include "edit/reroot.h"
#include "edit/seal.h"
#include "mating/fit-search.h"
#include "mating/hole-pairs.h"
#include "mating/seat.h"
#include "model/draft.h"

/* Diameters that were found in single precision are no more exact than this, in millimetres. */
#define CLEARANCE_NOISE 1e-4
#define AXIS_NOISE 1e-5

typedef struct {
  const MtScene *scene;
  const MtFit *fit;
  MtSlot target; /* The still slot, in the world. */
} Mating;

typedef struct {
  MtTransform frame;
  MtSeat seat;
} Way;

/* About @axis, which both are square to or lean from. */
static double
angle_between (MtVec3 from, MtVec3 to, MtVec3 axis)
{
  return atan2 (mt_vec3_dot (mt_vec3_cross (from, to), axis),
                mt_vec3_dot (from, to) - mt_vec3_dot (from, axis) * mt_vec3_dot (to, axis));
}

static MtTransform
spin (const Mating *self, MtTransform frame, double angle)
{
  return mt_transform_compose (
    mt_transform_rotation_about (self->target.centre, self->target.axis, angle), frame);
}

/* The least turn that lays the moved slot's axis along @direction, and the move to the middle. */
static MtTransform
bring (const Mating *self, MtVec3 direction)
{
  const MtTransform start = mt_scene_get_frame (self->scene, self->fit->moved);
  const MtSlot slot = mt_slot_move (self->fit->moved_slot, &start);
  const MtVec3 across = mt_vec3_cross (slot.axis, direction);
  const double sine = mt_vec3_length (across);
  const MtTransform turn =
    mt_transform_rotation_about (slot.centre, sine > MT_EPSILON ? across : slot.across,
                                 atan2 (sine, mt_vec3_dot (slot.axis, direction)));

  return mt_transform_compose (
    mt_transform_translation (mt_vec3_sub (self->target.centre, slot.centre)),
    mt_transform_compose (turn, start));
}

/* Axes from single precision are a trifle off. Near gimbal lock, that would show as wild angles. */
static MtTransform
straighten (const Mating *self, MtTransform frame)
{
  const MtTransform still = mt_scene_get_frame (self->scene, self->fit->still);
  const MtTransform relative = mt_transform_relative (&still, &frame);
  MtTransform straight = relative;

  for (int i = 0; i < 3; i++)
    straight.axes[i] =
      mt_vec3 (round (relative.axes[i].x), round (relative.axes[i].y), round (relative.axes[i].z));

  if (!mt_transform_is_near (&straight, &relative, AXIS_NOISE))
    return frame;

  straight = mt_transform_compose (still, straight);
  straight.origin = mt_vec3_sub (self->target.centre,
                                 mt_transform_direction (&straight, self->fit->moved_slot.centre));
  return straight;
}

/* The least turn that lays a peg's long side along its socket's. */
static MtTransform
square_up (const Mating *self, MtTransform frame)
{
  const MtSlot slot = mt_slot_move (self->fit->moved_slot, &frame);
  const gboolean is_square = fabs (slot.diameter - slot.height) <= MT_TOUCH_TOLERANCE;
  const gboolean is_crosswise =
    (slot.diameter < slot.height) != (self->target.diameter < self->target.height);

  return spin (self, frame,
               remainder (angle_between (slot.across, self->target.across, self->target.axis) +
                            (is_crosswise ? G_PI_2 : 0),
                          is_square ? G_PI_2 : G_PI));
}

static Way
try_way (const Mating *self, double sign, double side)
{
  Way way = { .frame = bring (self, mt_vec3_scale (self->target.axis, sign)) };

  if (mt_slot_is_rectangular (&self->target))
    way.frame = square_up (self, way.frame);
  if (self->fit->kind == MT_MATE_PATTERN)
    way.frame =
      spin (self, way.frame,
            angle_between (mt_transform_direction (&way.frame, self->fit->moved_slot.across),
                           self->target.across, self->target.axis));

  way.frame = straighten (self, way.frame);
  way.seat = mt_seat_find (self->scene, self->fit, way.frame, side);
  return way;
}

static gboolean
is_better (const Way *a, const Way *b)
{
  if (a->seat.is_free != b->seat.is_free)
    return a->seat.is_free;
  return a->seat.overlap > b->seat.overlap + MT_TOUCH_TOLERANCE;
}

/* A pattern says itself which way round it goes. A real one often presses a little, and the nearest
 * place that is free would then be far from its holes. */
static Way
choose_way (const Mating *self, double nearer, double side, gboolean flip)
{
  if (self->fit->kind != MT_MATE_PATTERN) {
    const Way ways[] = { try_way (self, nearer, side), try_way (self, -nearer, side) };

    return ways[is_better (&ways[1], &ways[0]) != !!flip];
  }

  Way way = try_way (self, flip ? -1 : 1, side);

  if (!flip && !self->fit->is_buried && fabs (way.seat.travel) > self->target.diameter)
    way.seat = (MtSeat){ .way_out = copysign (1, way.seat.travel) };

  return way;
}

static MtJointType
choose_joint (const MtFit *fit)
{
  if (mt_fit_has_tolerances (fit))
    return mt_fit_classify_tolerances (fit) == MT_FIT_CLEARANCE ? MT_JOINT_CONTINUOUS
                                                                : MT_JOINT_FIXED;

  const gboolean is_loose = fit->kind == MT_MATE_FIT &&
                            !mt_slot_is_rectangular (&fit->moved_slot) &&
                            fit->clearance >= MT_TIGHT_CLEARANCE - CLEARANCE_NOISE;

  return is_loose || fit->kind == MT_MATE_HOLES ? MT_JOINT_CONTINUOUS : MT_JOINT_FIXED;
}

MtMatePlace
mt_mate_place (const MtScene *scene, const MtFit *fit, MtMateOptions options)
{
  const MtTransform frames[] = { mt_scene_get_frame (scene, fit->moved),
                                 mt_scene_get_frame (scene, fit->still) };
  const MtSlot start = mt_slot_move (fit->moved_slot, &frames[0]);
  const Mating self = { scene, fit, mt_slot_move (fit->still_slot, &frames[1]) };
  const MtVec3 axis = self.target.axis;

  const double nearer = fit->kind == MT_MATE_FACES || mt_vec3_dot (start.axis, axis) < 0 ? -1 : 1;
  const double side =
    mt_vec3_dot (mt_vec3_sub (start.centre, self.target.centre), axis) < 0 ? -1 : 1;
  const Way way = choose_way (&self, nearer, side, options.flip);
  MtMatePlace place = { .frame = spin (&self, way.frame, options.angle),
                        .type = choose_joint (fit) };
  const MtSeat seat = mt_seat_make_room (scene, fit, place.frame, way.seat);

  place.frame.origin =
    mt_vec3_step (place.frame.origin, axis, seat.travel + options.offset * seat.way_out);
  mt_seat_find_overlap (scene, fit, place.frame, place.overlap);
  return place;
}

char *
mt_mate_describe_overlap (const MtScene *scene, const MtMatePlace *place)
{
  if (place->overlap[0] == MT_NO_PART)
    return NULL;

  return g_strdup_printf (_ ("“%s” overlaps “%s”."),
                          mt_scene_get_part (scene, place->overlap[0])->name,
                          mt_scene_get_part (scene, place->overlap[1])->name);
}

static gboolean
take_pair (MtScene *draft, MtFit fit, GError **error)
{
  fit.moved_slot.partner = fit.still;
  fit.still_slot.partner = fit.moved;

  return mt_part_put_slot (mt_draft_edit_part (draft, fit.moved), fit.moved_slot, error) &&
         mt_part_put_slot (mt_draft_edit_part (draft, fit.still), fit.still_slot, error);
}

static gboolean
take_pattern (MtScene *draft, MtFit fit, GError **error)
{
  const MtTransform frames[] = { mt_scene_get_frame (draft, fit.moved),
                                 mt_scene_get_frame (draft, fit.still) };
  const MtTransform relative = mt_transform_relative (&frames[1], &frames[0]);
  g_autoptr (GArray) own = mt_part_list_slots (mt_scene_get_part (draft, fit.moved));
  g_autoptr (GArray) others = mt_part_list_slots (mt_scene_get_part (draft, fit.still));

  for (guint i = 0; i < own->len; i++) {
    fit.moved_slot = g_array_index (own, MtSlot, i);

    const MtSlot placed = mt_slot_move (fit.moved_slot, &relative);

    for (guint k = 0; placed.type == MT_SLOT_HOLE && !placed.hidden && k < others->len; k++) {
      fit.still_slot = g_array_index (others, MtSlot, k);

      if (!fit.still_slot.hidden && mt_holes_line_up (&placed, &fit.still_slot) &&
          mt_fit_is_free (draft, &fit) && !take_pair (draft, fit, error))
        return FALSE;
    }
  }

  return TRUE;
}

MtScene *
mt_edit_take_slots (const MtScene *scene, MtFit fit, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_part_free_slots (mt_draft_edit_part (draft, fit.moved), fit.still);
  mt_part_free_slots (mt_draft_edit_part (draft, fit.still), fit.moved);

  const gboolean taken = fit.kind == MT_MATE_PATTERN
                           ? take_pattern (draft, fit, error)
                           : fit.kind == MT_MATE_FACES || take_pair (draft, fit, error);

  return taken ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_mate (const MtScene *scene, const MtFit *fit, const MtMatePlace *place, GError **error)
{
  const MtTransform still = mt_scene_get_frame (scene, fit->still);
  const MtJointSpec spec = {
    .parent = fit->still,
    .type = place->type,
    .line = { mt_transform_point (&place->frame, fit->moved_slot.centre),
              mt_transform_direction (&still, fit->still_slot.axis) },
    .limits = mt_joint_type_default_limits (place->type),
  };
  g_autoptr (MtScene) edited = mt_edit_reroot (scene, fit->moved, error);

  if (!edited ||
      !mt_scene_advance (&edited, mt_edit_place (edited, fit->moved,
                                                 mt_placement_from_frame (place->frame), error)) ||
      !mt_scene_advance (&edited, mt_edit_attach (edited, fit->moved, spec, error)))
    return NULL;

  return mt_edit_take_slots (edited, *fit, error);
}

static char *
describe_tolerances (const MtFit *fit)
{
  const MtSpan clearances = mt_fit_get_clearances (fit);
  const char *const formats[] = { _ ("clearance fit, with %s to %s mm of clearance"),
                                  _ ("transition fit, with %s to %s mm of clearance"),
                                  _ ("interference fit, with %s to %s mm of clearance") };

  return g_strdup_printf (formats[mt_fit_classify_tolerances (fit)],
                          mt_number (clearances.from).text, mt_number (clearances.to).text);
}

char *
mt_fit_describe (const MtFit *fit)
{
  if (mt_fit_has_tolerances (fit))
    return describe_tolerances (fit);
  if (fit->kind == MT_MATE_PATTERN)
    /* Translators: there are at least two. */
    return g_strdup_printf (_ ("%u holes lined up"), fit->n_holes);
  if (fit->kind != MT_MATE_FIT)
    return g_strdup (fit->kind == MT_MATE_HOLES ? _ ("holes on one axis") : _ ("faces flush"));

  return g_strdup_printf (fit->clearance >= MT_TIGHT_CLEARANCE - CLEARANCE_NOISE
                            ? _ ("loose fit, %s mm of clearance")
                            : _ ("tight fit, %s mm of clearance"),
                          mt_number_rounded (fit->clearance, 3).text);
}
