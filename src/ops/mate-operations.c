/* The operations that join parts by their slots, mesh gears, and close loops. */
#include "edit/loop.h"
#include "kinematics/loop-mobility.h"
#include "mating/close-loop.h"
#include "mating/drag-mate.h"
#include "mating/fit-search.h"
#include "mating/gears.h"
#include "mating/mate.h"
#include "model/loop.h"
#include "ops/call.h"
#include "ops/describe.h"
#include "ops/groups.h"

static gboolean
find_two_parts (const MtCall *call, MtPartId *ids, GError **error)
{
  ids[0] = mt_call_part (call, "A");
  ids[1] = mt_call_part (call, "B");
  return ids[0] != ids[1] ||
         mt_refuse (error, _ ("A pair needs two different parts, but “%s” is named twice."),
                    mt_call_text (call, "A"));
}

static gboolean
say_no (MtCall *call, const GError *reason)
{
  mt_call_say (call, "%s", reason->message);
  json_object_set_string_member (call->json, "reason", reason->message);
  return mt_call_answer_no (call);
}

static void
say_mate (MtCall *call, const MtFit *fit)
{
  const MtPart *moved = mt_scene_get_part (call->scene, fit->moved);
  g_autofree char *joint = mt_describe_joint (call->scene, fit->moved);
  g_autofree char *how = mt_fit_describe (fit);

  mt_call_say (call, _ ("Moved “%s”: %s."), moved->name, how);
  mt_call_say (call, _ ("“%s” hangs on “%s” by %s."), moved->name,
               mt_scene_get_part (call->scene, fit->still)->name, joint);

  json_object_set_string_member (call->json, "moved", moved->name);
  json_object_set_string_member (call->json, "joint", moved->joint.name);
  json_object_set_string_member (call->json, "type", mt_joint_type_names[moved->joint.type]);
  json_object_set_double_member (call->json, "clearance", fit->clearance);
  if (mt_fit_has_tolerances (fit)) {
    json_object_set_string_member (call->json, "fit",
                                   mt_fit_class_names[mt_fit_classify_tolerances (fit)]);
    json_object_set_double_member (call->json, "least_clearance", mt_fit_get_clearances (fit).from);
    json_object_set_double_member (call->json, "greatest_clearance",
                                   mt_fit_get_clearances (fit).to);
  }
  json_object_set_array_member (call->json, "frame",
                                mt_json_frame (mt_scene_get_frame (call->scene, fit->moved)));
}

static gboolean
check_meshes (const MtCall *call, const MtPartId *ids, GError **error)
{
  MtBody body;

  for (int i = 0; i < 2; i++)
    if (mt_part_get_problem (mt_scene_get_part (call->scene, ids[i])) ||
        mt_scene_get_part (call->scene, ids[i])->failure)
      return mt_scene_get_body (call->scene, ids[i], &body, error);

  return TRUE;
}

/* Fills @offer, or says in @reason why nothing fits. */
static gboolean
find_mate (const MtCall *call, const MtPartId *ids, MtDragMateOffer *offer, GError **reason,
           GError **error)
{
  const MtVec3 near = mt_call_vec3 (call, "near", MT_VEC3_ZERO);
  const MtDragMate drag = {
    .start = call->scene,
    .held = ids[0],
    .grip = mt_call_vec3 (call, "grip", near),
    .point = near,
    .touched = ids[1],
    .kind = (MtMateKind) mt_call_choice (call, "by", MT_MATE_FIT),
    .choice = (guint) mt_call_number (call, "choice", 1) - 1,
    .options = { mt_call_has (call, "flip"), mt_radians (mt_call_number (call, "angle", 0)),
                 mt_call_number (call, "offset", 0) },
  };

  if (mt_call_has (call, "grip"))
    return mt_drag_mate_offer (&drag, offer, reason);

  g_autoptr (GArray) fits = mt_fit_find (call->scene, ids[0], ids[1], drag.kind,
                                         mt_call_has (call, "near") ? &near : NULL, reason);

  if (!fits)
    return FALSE;

  offer->fit = g_array_index (fits, MtFit, drag.choice % fits->len);
  offer->n_fits = fits->len;
  offer->place = mt_mate_place (call->scene, &offer->fit, drag.options);
  offer->mated = mt_edit_mate (call->scene, &offer->fit, &offer->place, error);
  return offer->mated != NULL;
}

static gboolean
run_mate (MtCall *call, GError **error)
{
  g_autoptr (GError) reason = NULL;
  MtDragMateOffer offer = { 0 };
  MtPartId ids[2];

  if (!find_two_parts (call, ids, error) || !check_meshes (call, ids, error) ||
      (!mt_call_has (call, "near") &&
       !mt_call_check_absent (call, "grip", _ ("It goes with --near."), error)))
    return FALSE;
  if (!find_mate (call, ids, &offer, &reason, error))
    return reason && say_no (call, reason);

  mt_call_edit (call, offer.mated);

  g_autofree char *overlap = mt_mate_describe_overlap (call->scene, &offer.place);

  if (overlap)
    mt_warn_at (call->warnings, NULL, 0, "%s", overlap);

  say_mate (call, &offer.fit);
  json_object_set_int_member (call->json, "choices", offer.n_fits);
  return TRUE;
}

static gboolean
run_gears (MtCall *call, GError **error)
{
  g_autoptr (GError) reason = NULL;
  MtPartId follower;
  MtPartId ids[2];

  if (!find_two_parts (call, ids, error))
    return FALSE;
  if (!mt_call_edit (call, mt_edit_mesh_gears (call->scene, ids[0], ids[1], &follower, &reason)))
    return say_no (call, reason);

  g_autofree char *joint =
    follower != MT_NO_PART ? mt_describe_joint (call->scene, follower) : NULL;

  mt_call_say (call, "%s", joint ? joint : _ ("The couplings hold these gears in mesh already."));
  if (joint)
    json_object_set_object_member (call->json, "joint", mt_json_joint (call->scene, follower));
  else
    json_object_set_null_member (call->json, "joint");
  return TRUE;
}

static MtScene *
close_loop (const MtCall *call, const MtPartId *ids, GError **error)
{
  g_autoptr (GArray) drivers = mt_call_parts (call, "drive");
  const MtJointLine line = { mt_call_vec3 (call, "pivot", MT_VEC3_ZERO),
                             mt_call_vec3 (call, "axis", MT_VEC3_ZERO) };

  if (mt_call_count_given (call, "pivot axis") == 1) {
    mt_refuse (error, _ ("Give both --pivot and --axis, or neither."));
    return NULL;
  }

  return mt_call_has (call, "pivot")
           ? mt_edit_close (call->scene, ids[0], ids[1], line, drivers, error)
           : mt_edit_close_at_slots (call->scene, ids[0], ids[1], drivers, error);
}

static gboolean
run_close (MtCall *call, GError **error)
{
  MtPartId ids[2];

  if (!find_two_parts (call, ids, error) ||
      (mt_call_has (call, "open") &&
       !mt_call_check_absent (call, "pivot axis drive", _ ("--open leaves no hinge."), error)) ||
      !mt_call_edit (call, mt_call_has (call, "open")
                             ? mt_edit_open_loop (call->scene, ids[0], ids[1], error)
                             : close_loop (call, ids, error)))
    return FALSE;

  g_autoptr (GArray) way = mt_scene_find_way (call->scene, ids[0], ids[1], NULL);
  JsonArray *lists[] = { json_array_new (), json_array_new () };
  g_autofree char *lock = mt_scene_describe_lock (call->scene, ids[0], ids[1]);
  g_autofree char *closed = mt_scene_describe_closing (call->scene, ids[0], ids[1]);

  if (!mt_call_has (call, "open"))
    mt_call_say (call, "%s", closed);
  if (lock)
    mt_warn_at (call->warnings, NULL, 0, "%s", lock);

  for (guint i = 0; i < way->len; i++) {
    const MtPart *part = mt_scene_get_part (call->scene, g_array_index (way, MtPartId, i));
    g_autofree char *joint = mt_describe_joint (call->scene, part->id);

    mt_call_say (call, "%s", joint);
    if (!part->joint.leaders)
      json_array_add_string_element (lists[part->joint.passive], part->joint.name);
  }

  json_object_set_array_member (call->json, "driven", lists[0]);
  json_object_set_array_member (call->json, "passive", lists[1]);
  return TRUE;
}

const MtOperation mt_mate_operations[] = {
  {
    .name = "mate",
    .summary = N_ ("Fit a free shaft of one part into a free hole of the other, and attach"),
    .label = N_ ("Mate"),
    .example = "arm.xml pin link --near 40,0,0",
    .keys =
      "`moved`, `joint`: its name, `type`, `clearance`, `frame`, `choices`: how many fits there are. With a tolerance also `fit`: `clearance`, `transition` or `interference`; `least_clearance`, `greatest_clearance`. On a refusal `reason`",
    MT_PARAMETERS (
      MT_ARGUMENT ("A", PART, MT_REQUIRED), MT_ARGUMENT ("B", PART, MT_REQUIRED),
      MT_OPTION ("by", CHOICE, N_ ("What goes together; by default a shaft and a hole that fit"),
                 MT_CHOICES (mt_mate_kind_names)),
      MT_OPTION ("near", POINT, N_ ("Picks the slot of the part that stays")),
      MT_OPTION ("grip", POINT,
                 N_ ("A point of A, by which it is first carried to --near, as in a drag")),
      MT_OPTION ("choice", COUNT, N_ ("Which of the fits to take, counted from the nearest")),
      MT_OPTION ("offset", LENGTH, N_ ("How far to draw the part back from its seat")),
      MT_OPTION ("angle", ANGLE, N_ ("How far to turn it about the axis")),
      MT_OPTION ("flip", SWITCH, N_ ("Put it in the other way round")), ),
    .run = run_mate,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  {
    .name = "gears",
    .summary = N_ ("Mesh two gears, so that B follows A"),
    .label = N_ ("Mesh Gears"),
    .example = "train.xml sun planet",
    .keys = "`joint`: the follower, or null if they were in mesh. On a refusal `reason`",
    MT_PARAMETERS (MT_ARGUMENT ("A", PART, MT_REQUIRED), MT_ARGUMENT ("B", PART, MT_REQUIRED), ),
    .run = run_gears,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  {
    .name = "close",
    .summary = N_ ("Close a loop with a hinge between two parts"),
    .label = N_ ("Close Loop"),
    .example = "four-bar.xml coupler rocker --pivot 350,295,0 --axis 0,0,1",
    .keys = "`driven`, `passive`",
    MT_PARAMETERS (MT_ARGUMENT ("A", PART, MT_REQUIRED), MT_ARGUMENT ("B", PART, MT_REQUIRED),
                   MT_OPTION ("pivot", POINT,
                              N_ ("A point on the axis; by default where a hole and a pin meet")),
                   MT_OPTION ("axis", DIRECTION, N_ ("The direction of the axis")),
                   MT_OPTION ("drive", JOINT,
                              N_ ("A joint that can still be set; by default the one made first"),
                              .flags = MT_REPEATED),
                   MT_OPTION ("open", SWITCH, N_ ("Take the hinge away")), ),
    .run = run_close,
    .robot = MT_ROBOT_EDITED,
    .practice = MT_PRACTICE_ATTEMPT,
  },
  { 0 },
};
