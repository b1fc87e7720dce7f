/* The operation that puts one robot on another. */
#include "base/file.h"
#include "document/inclusions.h"
#include "edit/include.h"
#include "edit/joint.h"
#include "edit/layout.h"
#include "edit/part.h"
#include "model/ids.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

/* Its other trees, if it has any, keep their places around the root. */
static gboolean
place (MtCall *call, guint first, MtPartId root, MtPartId parent, GError **error)
{
  const MtPlacement placement = mt_call_placement (call, (MtPlacement){ 0 });
  g_autoptr (GArray) added = mt_ids_new ();

  for (guint i = first; i < mt_scene_count_parts (call->scene); i++)
    g_array_append_vals (added, &mt_scene_part_at (call->scene, i)->id, 1);

  if (!mt_call_edit (
        call, mt_edit_move_all (call->scene, added,
                                mt_transform_compose (mt_scene_get_frame (call->scene, parent),
                                                      mt_placement_to_frame (placement)),
                                error)) ||
      (parent != MT_NO_PART &&
       !mt_call_edit (
         call, mt_edit_attach (call->scene, root,
                               mt_joint_spec_default (call->scene, root, parent, MT_JOINT_FIXED),
                               error))) ||
      !mt_call_edit (call, mt_edit_set_origin (call->scene, root, placement, error)))
    return FALSE;

  return mt_call_count_given (call, "to at") > 0 ||
         mt_call_edit (call, mt_layout_set_aside (call->scene, root, error));
}

static gboolean
run_include (MtCall *call, GError **error)
{
  g_autofree char *path = mt_path_absolute (mt_call_text (call, "FILE"));
  g_autoptr (MtInclusion) inclusion = mt_inclusion_new (NULL, path, mt_call_text (call, "prefix"));
  const MtPartId parent = mt_call_part (call, "to");
  const guint first = mt_scene_count_parts (call->scene);
  MtPartId root = MT_NO_PART;

  inclusion->mirror = mt_call_choice (call, "mirror", MT_NO_MIRROR);
  mt_inclusion_take_options (inclusion, mt_call_get_open_options (call));

  g_autoptr (MtScene) guest = mt_inclusion_load (
    inclusion, (MtRobotReading){ .progress = &call->progress, .warnings = call->warnings }, error);

  if (!guest)
    return FALSE;

  mt_inclusion_choose_names (inclusion, guest, call->scene, !mt_call_has (call, "prefix"));
  if (!mt_call_edit (call, mt_edit_include (call->scene, guest, inclusion, &root, error)) ||
      !place (call, first, root, parent, error))
    return FALSE;

  if (*inclusion->prefix && !mt_call_has (call, "prefix"))
    mt_warn_at (call->warnings, NULL, 0,
                _ ("Some of its names were taken, so each now starts with “%s”."),
                inclusion->prefix);

  mt_call_say (call, _ ("Included “%s”:"), inclusion->name);
  mt_call_say_parts (call, MT_NO_PART, first);
  json_object_set_string_member (call->json, "root", mt_scene_get_part (call->scene, root)->name);
  json_object_set_string_member (call->json, "group", inclusion->name);
  json_object_set_string_member (call->json, "prefix", inclusion->prefix);
  return TRUE;
}

const MtOperation mt_include_operations[] = {
  {
    .name = "include",
    .summary = N_ ("Add a whole robot, with its joints, and fix its root to a part"),
    .label = N_ ("Add Robot"),
    .example = "robot.xml ur.urdf.xacro --to deck --prefix arm_ --arg name=ur --arg ur_type=ur5e",
    .keys = "`parts`: all that are new; `root`, `group`, `prefix`",
    MT_PARAMETERS (
      MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED),
      MT_OPTION ("to", PART,
                 N_ ("The part to fix it to; without it, it stands loose beside the others"),
                 .form = "PART"),
      MT_OPTION ("prefix", TEXT,
                 N_ ("Goes before each name; by default there is one only if a name is taken"),
                 .form = "P"),
      MT_OPTION ("at", POINT, N_ ("Where its root stands, in that part's frame")),
      MT_OPTION ("rotate", ROTATION, N_ ("How its root is turned, in that part's frame")),
      MT_OPTION ("mirror", CHOICE, N_ ("Add its mirror image, across this axis of its root"),
                 MT_CHOICES (mt_axis_names)),
      MT_OPENING_PARAMETERS, ),
    .run = run_include,
    .robot = MT_ROBOT_EDITED,
    .opens_another = TRUE,
    .is_slow = TRUE,
  },
  { 0 },
};
