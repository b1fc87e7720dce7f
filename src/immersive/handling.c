#include "immersive/handling.h"

#include "mating/fit-search.h"
#include "mating/slot-pull.h"
#include "model/ids.h"
#include "ops/recording.h"

/* In the wearer's millimetres: how far a hand has gone on past a stop when it first vibrates, and
 * when it does so most. */
#define LEAST_FELT 1.0
#define MOST_FELT 40.0
#define WEAKEST_VIBRATION 0.25

struct MtHandling {
  MtHandled state;
  MtHoldRules rules;
  gboolean has_given_script;

  gboolean was_closed[MT_N_SIDES];
  MtTransform last_closed[MT_N_SIDES];
  MtSlotPull *pulls[MT_N_SIDES]; /* Of a hand that carries a part. */

  gboolean is_pulling_stage;
  MtVec3 anchors[MT_N_SIDES];
};

MtHandled
mt_handled_copy (const MtHandled *handled)
{
  MtHandled copy = *handled;

  copy.start = handled->start ? mt_scene_ref (handled->start) : NULL;
  copy.scene = handled->scene ? mt_scene_ref (handled->scene) : NULL;
  return copy;
}

void
mt_handled_clear (MtHandled *handled)
{
  g_clear_pointer (&handled->start, mt_scene_unref);
  g_clear_pointer (&handled->scene, mt_scene_unref);
}

static MtSide
other_side (MtSide side)
{
  return side == MT_SIDE_LEFT ? MT_SIDE_RIGHT : MT_SIDE_LEFT;
}

/* The root that the hand carries, or MT_NO_PART. */
static MtPartId
get_carried (const MtHandling *self, MtSide side)
{
  return self->pulls[side] ? self->state.hands[side].hold.moved : MT_NO_PART;
}

static void
set_hold (MtHandling *self, MtSide side, MtHold hold)
{
  g_clear_pointer (&self->pulls[side], mt_slot_pull_free);
  self->pulls[side] = hold.kind == MT_HOLD_PART ? mt_slot_pull_new (hold.part) : NULL;
  self->state.hands[side] = (MtHandState){ hold, .is_holding = hold.kind != MT_HOLD_NONE };
}

MtHandling *
mt_handling_new (void)
{
  return g_new0 (MtHandling, 1);
}

void
mt_handling_free (MtHandling *self)
{
  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++)
    set_hold (self, side, (MtHold){ 0 });
  mt_handled_clear (&self->state);
  g_free (self);
}

const MtHandled *
mt_handling_get_state (const MtHandling *self)
{
  return &self->state;
}

static gboolean
is_arm (const MtScene *scene, MtPartId tip)
{
  guint n_joints = 0;

  for (const MtPart *part = mt_scene_get_part (scene, tip); part;
       part = mt_scene_get_part (scene, part->joint.parent))
    n_joints += mt_part_is_driven (part) ? 1 : 0;

  return n_joints > 1;
}

static gboolean
may_keep (const MtHandling *self, MtSide side, const MtHandlingTerms *terms)
{
  const MtHandState *hand = &self->state.hands[side];

  return hand->is_holding && !terms->is_frozen && terms->staging == self->state.staging &&
         mt_hold_is_valid (&hand->hold, terms->revision, &self->rules);
}

/* A part that is still held after a change of revision goes back to the hand from where that has
 * it. */
static void
accept_terms (MtHandling *self, const MtHandlingTerms *terms)
{
  MtHandled *state = &self->state;
  gboolean starts_over = self->has_given_script || terms->revision != state->start;

  self->rules = terms->rules;
  if (!is_arm (terms->revision, terms->rules.arm.tip) || terms->is_frozen)
    self->rules.arm.tip = MT_NO_PART;
  state->tip = self->rules.arm.tip;

  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++)
    starts_over |= state->hands[side].is_holding && !may_keep (self, side, terms);

  for (MtSide side = MT_SIDE_LEFT; starts_over && side < MT_N_SIDES; side++)
    set_hold (self, side, may_keep (self, side, terms) ? state->hands[side].hold : (MtHold){ 0 });

  if (starts_over) {
    mt_scene_advance (&state->start, mt_scene_ref (terms->revision));
    mt_scene_advance (&state->scene, mt_scene_ref (terms->revision));
  }

  self->has_given_script = FALSE;
}

/* Two hands that have closed on nothing hold the stage itself. */
static void
move_stage (MtHandling *self, const MtHandlingTerms *terms, const MtHeadsetReading *reading)
{
  MtStage *stage = &self->state.stage;
  const MtAvatarHand *hands = reading->wearer.hands;
  const MtVec3 points[] = { hands[MT_SIDE_LEFT].frame.origin, hands[MT_SIDE_RIGHT].frame.origin };
  const gboolean is_free = !mt_handled_is_holding (&self->state) && reading->wearer.scale > 0;
  const gboolean is_new = stage->scale == 0 || terms->staging != self->state.staging;
  const gboolean was_pulling = self->is_pulling_stage;

  self->is_pulling_stage = FALSE;
  if (is_free && (is_new || reading->resizes)) {
    const MtStageSize other = stage->size == MT_STAGE_TABLE ? MT_STAGE_TRUE_SIZE : MT_STAGE_TABLE;

    *stage = mt_stage_set (terms->revision, is_new ? terms->size : other, reading->wearer.head,
                           terms->yaw);
    self->state.staging = terms->staging;
    return;
  }

  for (int side = 0; side < MT_N_SIDES; side++)
    if (!is_free || !hands[side].is_closed || !self->was_closed[side])
      return;

  self->is_pulling_stage = TRUE;
  for (int side = 0; !was_pulling && side < MT_N_SIDES; side++)
    self->anchors[side] = mt_stage_place_point (stage, points[side]);
  mt_stage_pull (stage, points, self->anchors);
}

/* A hand that takes what the other has, takes it over. */
static void
reach_out (MtHandling *self, MtSide side, gboolean is_frozen)
{
  MtHandled *state = &self->state;
  const MtAvatarHand *hand = &state->wearer.hands[side];
  const gboolean is_free = hand->is_tracked && !is_frozen && !self->was_closed[side];
  const MtHold hold = is_free
                        ? mt_hold_find (state->scene, &self->rules, hand->frame, state->stage.scale)
                        : (MtHold){ 0 };

  state->hands[side] = (MtHandState){ .hold = hold };
  if (!hand->is_closed || hold.kind == MT_HOLD_NONE)
    return;

  set_hold (self, side, hold);
  if (state->hands[other_side (side)].hold.moved == hold.moved)
    set_hold (self, other_side (side), (MtHold){ 0 });
}

/* Of two parts in two hands, the one that a mate would leave still is not drawn to the other. */
static gboolean
is_steady (const MtHandling *self, MtSide side)
{
  const MtPartId own = get_carried (self, side);
  const MtPartId other = get_carried (self, other_side (side));

  return own != MT_NO_PART && other != MT_NO_PART &&
         mt_fit_choose_moved (self->state.scene, own, other) == other;
}

/* Whether the part in that hand would be mated to what the other carries. */
static gboolean
is_engaged (const MtHandling *self, MtSide side)
{
  const MtPartId mate = self->state.hands[side].mate;

  return mate != MT_NO_PART &&
         mt_scene_get_root (self->state.scene, mate) == get_carried (self, other_side (side));
}

typedef struct {
  const MtHandling *handling;
  MtPartId follower; /* The root that is drawn to this hand's part, rather than the reverse. */
} Attraction;

static gboolean
may_draw (MtPartId other, gconstpointer data)
{
  const Attraction *attraction = data;
  const MtHandling *self = attraction->handling;

  return !mt_ids_contain (self->rules.hidden, other) &&
         !mt_ids_contain (self->rules.barred, other) &&
         mt_scene_get_root (self->state.scene, other) != attraction->follower;
}

static void
offer_mate (MtHandling *self, MtSide side, const Attraction *attraction)
{
  const MtScene *scene = self->state.scene;
  MtHandState *hand = &self->state.hands[side];
  const MtDrawnIn drawn = mt_slot_pull_apply (
    self->pulls[side], scene, mt_scene_get_frame (scene, hand->hold.part), may_draw, attraction);
  const MtTransform still = mt_scene_get_frame (scene, drawn.fit.still);

  hand->mate = drawn.other;
  hand->slot = mt_slot_move (drawn.fit.still_slot, &still);
}

/* A steady part takes the other along once they are engaged, or each would jam the other. */
static void
follow (MtHandling *self, MtSide side)
{
  MtHandled *state = &self->state;
  MtHandState *hand = &state->hands[side];
  const Attraction attraction = { self, is_steady (self, side)
                                          ? get_carried (self, other_side (side))
                                          : MT_NO_PART };
  const MtPartId rider = is_engaged (self, other_side (side)) ? attraction.follower : MT_NO_PART;
  MtTransform wanted = mt_hold_aim (&hand->hold, self->last_closed[side]);

  if (self->pulls[side])
    wanted =
      mt_slot_pull_apply (self->pulls[side], state->scene, wanted, may_draw, &attraction).frame;

  const double depth =
    mt_hold_follow (&hand->hold, &state->scene, &self->rules, wanted, rider) / state->stage.scale;

  hand->vibration = depth > LEAST_FELT ? mt_min (WEAKEST_VIBRATION + depth / MOST_FELT, 1) : 0;
  if (self->pulls[side])
    offer_mate (self, side, &attraction);
}

/* The commands say all that both hands have done so far. NULL if that is nothing. */
static MtScript *
let_go (MtHandling *self, MtSide side)
{
  const MtHandled *state = &self->state;
  const MtHandState *mating =
    &state->hands[is_engaged (self, other_side (side)) ? other_side (side) : side];
  g_autoptr (MtScript) script = mt_script_new ();

  mt_record_pose (script, state->start, state->scene);
  if (mating->mate != MT_NO_PART)
    mt_script_add (script, state->start, "mate %P %P --near=%V", mating->hold.part, mating->mate,
                   mating->slot.centre);

  set_hold (self, side, (MtHold){ 0 });
  self->has_given_script = TRUE;
  return script->len > 0 ? g_steal_pointer (&script) : NULL;
}

MtScript *
mt_handling_follow (MtHandling *self, const MtHandlingTerms *terms, const MtHeadsetReading *reading)
{
  MtHandled *state = &self->state;

  accept_terms (self, terms);
  move_stage (self, terms, reading);
  state->wearer = mt_stage_place_avatar (&state->stage, reading->wearer);

  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++) {
    if (!state->hands[side].is_holding)
      reach_out (self, side, terms->is_frozen);
    self->was_closed[side] = state->wearer.hands[side].is_closed;
    if (self->was_closed[side])
      self->last_closed[side] = state->wearer.hands[side].frame;
  }

  const MtSide first = is_steady (self, MT_SIDE_RIGHT) ? MT_SIDE_RIGHT : MT_SIDE_LEFT;
  const MtSide order[] = { first, other_side (first) };

  for (int i = 0; i < MT_N_SIDES; i++)
    if (state->hands[order[i]].is_holding)
      follow (self, order[i]);

  /* If both open at once, the second has its turn with the next reading. */
  for (MtSide side = MT_SIDE_LEFT; side < MT_N_SIDES; side++)
    if (state->hands[side].is_holding && !self->was_closed[side])
      return let_go (self, side);

  return NULL;
}
