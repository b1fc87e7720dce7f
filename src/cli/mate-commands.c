/* The commands that join parts by their slots, mesh gears, and close loops. */
#include "cli/call.h"
#include "cli/describe.h"
#include "edit/loop.h"
#include "kinematics/loop-mobility.h"
#include "mating/close-loop.h"
#include "mating/fit-search.h"
#include "mating/gears.h"
#include "mating/mate.h"
#include "model/ids.h"
#include "model/loop.h"

static gboolean
find_two_parts (const MtCall *call, MtPartId *ids, GError **error)
{
  return mt_call_find_part (call, 1, &ids[0], error) &&
         mt_call_find_part (call, 2, &ids[1], error) &&
         (ids[0] != ids[1] ||
          mt_refuse (error, _ ("A pair needs two different parts, but “%s” is named twice."),
                     mt_call_argument (call, 1)));
}

static MtExit
say_no (MtCall *call, const GError *reason)
{
  mt_call_say (call, "%s", reason->message);
  json_object_set_string_member (call->json, "reason", reason->message);
  return MT_EXIT_NO;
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
  json_object_set_array_member (call->json, "frame",
                                mt_json_frame (mt_scene_get_frame (call->scene, fit->moved)));
}

static gboolean
check_meshes (const MtCall *call, const MtPartId *ids, GError **error)
{
  MtBody body;

  for (int i = 0; i < 2; i++)
    if (mt_part_get_problem (mt_scene_get_part (call->scene, ids[i])))
      return mt_scene_get_body (call->scene, ids[i], &body, error);

  return TRUE;
}

static MtExit
run_mate (MtCall *call, GError **error)
{
  MtMateOptions options = { .flip = mt_call_option (call, "flip") != NULL };
  g_autoptr (GError) reason = NULL;
  MtVec3 near = MT_VEC3_ZERO;
  int kind = MT_MATE_FIT;
  MtPartId ids[2];

  if (!find_two_parts (call, ids, error) || !check_meshes (call, ids, error) ||
      !mt_call_get_vec3 (call, "near", &near, error) ||
      !mt_call_get_word (call, "by", mt_mate_kind_names, &kind, error) ||
      !mt_call_get_numbers (call, "offset", "MM", &options.offset, error) ||
      !mt_call_get_numbers (call, "angle", "DEG", &options.angle, error))
    return MT_EXIT_BAD;

  g_autoptr (GArray) fits = mt_fit_find (call->scene, ids[0], ids[1], (MtMateKind) kind,
                                         mt_call_option (call, "near") ? &near : NULL, &reason);

  if (!fits)
    return say_no (call, reason);

  options.angle = mt_radians (options.angle);

  const MtFit *fit = &g_array_index (fits, MtFit, 0);
  const MtMatePlace place = mt_mate_place (call->scene, fit, options);

  if (!mt_call_edit (call, mt_edit_mate (call->scene, fit, &place, error)))
    return MT_EXIT_BAD;

  g_autofree char *overlap = mt_mate_describe_overlap (call->scene, &place);

  if (overlap)
    mt_warn_at (call->warnings, NULL, 0, "%s", overlap);
  say_mate (call, fit);
  return MT_EXIT_DONE;
}

static MtExit
run_gears (MtCall *call, GError **error)
{
  g_autoptr (GError) reason = NULL;
  MtPartId follower;
  MtPartId ids[2];

  if (!find_two_parts (call, ids, error))
    return MT_EXIT_BAD;
  if (!mt_call_edit (call, mt_edit_mesh_gears (call->scene, ids[0], ids[1], &follower, &reason)))
    return say_no (call, reason);

  g_autofree char *joint =
    follower != MT_NO_PART ? mt_describe_joint (call->scene, follower) : NULL;

  mt_call_say (call, "%s", joint ? joint : _ ("The couplings hold these gears in mesh already."));
  if (joint)
    json_object_set_object_member (call->json, "joint", mt_json_joint (call->scene, follower));
  else
    json_object_set_null_member (call->json, "joint");
  return MT_EXIT_DONE;
}

static MtScene *
close_loop (const MtCall *call, const MtPartId *ids, GError **error)
{
  g_autoptr (GArray) drivers = mt_ids_new ();
  MtJointLine line = { 0 };

  if (!mt_call_option (call, "pivot") != !mt_call_option (call, "axis")) {
    mt_refuse (error, _ ("Give both --pivot and --axis, or neither."));
    return NULL;
  }

  for (guint i = 0; mt_call_option_at (call, "drive", i); i++) {
    const MtPart *part =
      mt_scene_find_joint (call->scene, mt_call_option_at (call, "drive", i), error);

    if (!part)
      return NULL;
    mt_ids_add (drivers, part->id);
  }

  if (!mt_call_option (call, "pivot"))
    return mt_edit_close_at_slots (call->scene, ids[0], ids[1], drivers, error);

  return mt_call_get_vec3 (call, "pivot", &line.pivot, error) &&
             mt_call_get_vec3 (call, "axis", &line.axis, error)
           ? mt_edit_close (call->scene, ids[0], ids[1], line, drivers, error)
           : NULL;
}

static MtExit
run_close (MtCall *call, GError **error)
{
  MtPartId ids[2];

  if (!find_two_parts (call, ids, error) ||
      (mt_call_option (call, "open") &&
       !mt_call_check_absent (call, (const char *[]){ "pivot", "axis", "drive", NULL },
                              _ ("--open leaves no hinge."), error)) ||
      !mt_call_edit (call, mt_call_option (call, "open")
                             ? mt_edit_open_loop (call->scene, ids[0], ids[1], error)
                             : close_loop (call, ids, error)))
    return MT_EXIT_BAD;

  g_autoptr (GArray) way = mt_scene_find_way (call->scene, ids[0], ids[1], NULL);
  JsonArray *lists[] = { json_array_new (), json_array_new () };
  g_autofree char *lock = mt_scene_describe_lock (call->scene, ids[0], ids[1]);
  g_autofree char *closed = mt_scene_describe_closing (call->scene, ids[0], ids[1]);

  if (!mt_call_option (call, "open"))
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
  return MT_EXIT_DONE;
}

static const MtOption mate_options[] = {
  { "by", "fit|holes|pattern|faces",
    N_ ("What goes together; by default a shaft and a hole that fit"), MT_OPTION_ONCE },
  { "near", "X,Y,Z", N_ ("Picks the slot of the part that stays"), MT_OPTION_ONCE },
  { "offset", "MM", N_ ("How far to draw the part back from its seat"), MT_OPTION_ONCE },
  { "angle", "DEG", N_ ("How far to turn it about the axis"), MT_OPTION_ONCE },
  { "flip", NULL, N_ ("Put it in the other way round"), MT_OPTION_ONCE },
  { 0 },
};

static const MtOption close_options[] = {
  { "pivot", "X,Y,Z", N_ ("A point on the axis; by default where a hole and a pin meet"),
    MT_OPTION_ONCE },
  { "axis", "X,Y,Z", N_ ("The direction of the axis"), MT_OPTION_ONCE },
  { "drive", "JOINT", N_ ("A joint that can still be set; by default the one made first"),
    MT_OPTION_REPEATED },
  { "open", NULL, N_ ("Take the hinge away"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_mate_commands[] = {
  {
    .name = "mate",
    .arguments = "ROBOT A B",
    .summary = N_ ("Fit a free shaft of one part into a free hole of the other, and attach"),
    .example = "arm.xml pin link --near 40,0,0",
    .robot = MT_ROBOT_EDITED,
    .options = mate_options,
    .run = run_mate,
  },
  {
    .name = "gears",
    .arguments = "ROBOT A B",
    .summary = N_ ("Mesh two gears, so that B follows A"),
    .example = "train.xml sun planet",
    .robot = MT_ROBOT_EDITED,
    .run = run_gears,
  },
  {
    .name = "close",
    .arguments = "ROBOT A B",
    .summary = N_ ("Close a loop with a hinge between two parts"),
    .example = "four-bar.xml coupler rocker --pivot 350,295,0 --axis 0,0,1",
    .robot = MT_ROBOT_EDITED,
    .options = close_options,
    .run = run_close,
  },
  { 0 },
};
