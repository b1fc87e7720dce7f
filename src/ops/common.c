#include "ops/common.h"

#include "base/file.h"
#include "edit/pose.h"
#include "formats/csv/timeline.h"
#include "formats/export/surface-file.h"
#include "formats/format.h"
#include "formats/mesh-files.h"
#include "formats/robot-file.h"
#include "kinematics/joint-group.h"
#include "model/compound.h"
#include "model/coupling.h"
#include "model/poses.h"
#include "model/property.h"
#include "model/scene-timeline.h"
#include "motion/swept-volume.h"
#include "ops/call.h"
#include "ops/describe.h"
#include "render/voxel-view.h"

gboolean
mt_call_apply_pose (MtCall *call, GError **error)
{
  g_autoptr (GArray) values = mt_call_pose (call);

  for (guint i = 0; i < values->len; i++) {
    const MtPoseValue setting = g_array_index (values, MtPoseValue, i);

    if (!mt_call_edit (call, (mt_call_has (call, "towards")
                                ? mt_edit_drive_towards
                                : mt_edit_drive) (call->scene, setting.part, setting.value, error)))
      return FALSE;
  }

  if (!call->is_quiet)
    mt_couplings_warn (call->scene, call->warnings);
  return TRUE;
}

gboolean
mt_call_set_properties (MtCall *call, MtOwner owner, GError **error)
{
  MT_EACH_PROPERTY (property, owner.kind) {
    const char *text = mt_call_text (call, property->name);
    g_autofree char *lower = text ? g_ascii_strdown (text, -1) : NULL;

    if (lower &&
        !mt_call_edit (call,
                       mt_edit_set_property (
                         call->scene, owner, property,
                         !property->choices && g_str_equal (lower, "none") ? NULL : lower, error)))
      return FALSE;
  }

  return TRUE;
}

gboolean
mt_call_get_fineness (const MtCall *call, const char *path, MtFineness *fineness, GError **error)
{
  *fineness = (MtFineness) mt_call_choice (call, "fineness", MT_FINENESS_NORMAL);
  return mt_format_is_cad (mt_format_from_path (path)) ||
         mt_call_check_absent (call, "fineness",
                               _ ("Only STEP and IGES files are cut into triangles."), error);
}

gboolean
mt_call_read_file (MtCall *call, MtPartFile *file, GError **error)
{
  const char *path = mt_call_text (call, "FILE");
  MtPartReading reading = { .progress = &call->progress, .warnings = call->warnings };

  return mt_call_get_fineness (call, path, &reading.fineness, error) &&
         mt_part_file_read_with (path, reading, file, error);
}

MtTimeline *
mt_call_get_timeline (const MtCall *call, GError **error)
{
  const MtTimeline *own = mt_scene_get_timeline (call->scene);

  if (mt_call_has (call, "poses"))
    return mt_timeline_load (mt_call_text (call, "poses"), call->scene, call->warnings, error);

  mt_scene_warn_of_timeline (call->scene, call->warnings);
  if (own->times->len > 0)
    return mt_timeline_ref (own);

  mt_refuse (error, _ ("The assembly has no timeline. Give a table with --poses."));
  return NULL;
}

gboolean
mt_call_get_payload (const MtCall *call, MtPayload *payload, GError **error)
{
  *payload = (MtPayload){ mt_call_number (call, "payload", 0), mt_call_part (call, "on") };

  if (!mt_call_has (call, "payload"))
    return mt_call_check_absent (call, "on", _ ("It needs --payload."), error);
  if (payload->part == MT_NO_PART)
    payload->part = mt_joint_group_guess_tip (call->scene);

  return payload->part != MT_NO_PART || mt_refuse (error, _ ("No joint moves yet."));
}

gboolean
mt_call_check_other_file (const MtCall *call, const char *path, GError **error)
{
  return !call->path || !mt_file_is_same (call->path, path) ||
         mt_fail_at (error, path, 0,
                     _ ("That is the file that is being read. Choose another name."));
}

gboolean
mt_call_check_output (const MtCall *call, const char *path, GError **error)
{
  const char *table = mt_call_text (call, "poses");

  if (table && mt_file_is_same (table, path))
    return mt_fail_at (error, path, 0,
                       _ ("That is the file that is being read. Choose another name."));

  return mt_call_check_other_file (call, path, error) &&
         mt_scene_check_not_a_source (call->scene, path, error) &&
         mt_robot_file_check_not_assembly (path, error);
}

void
mt_call_say_place (MtCall *call, MtPartId id)
{
  g_autofree char *place = mt_describe_place (call->scene, id);

  mt_call_say (call, "%s", place);
  json_object_set_string_member (call->json, "part", mt_scene_get_part (call->scene, id)->name);
  json_object_set_array_member (call->json, "frame",
                                mt_json_frame (mt_scene_get_frame (call->scene, id)));
}

void
mt_call_say_joints (MtCall *call, const MtScene *posed)
{
  g_autoptr (GArray) outline = mt_scene_outline (posed);
  JsonObject *joints = json_object_new ();

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    g_autofree char *value =
      mt_joint_type_format (part->joint.type, mt_scene_get_value (posed, part->id));

    if (mt_part_is_driven (part)) {
      mt_call_say (call, "%s = %s", part->joint.name, value);
      json_object_set_double_member (joints, part->joint.name, mt_describe_value (posed, part->id));
    }
  }

  json_object_set_object_member (call->json, "joints", joints);
}

gboolean
mt_call_say_swept (MtCall *call, const GArray *trajectories, GError **error)
{
  const char *path = mt_call_text (call, "o");

  double doubt;

  if (path &&
      (!mt_call_check_output (call, path, error) || !mt_surface_file_check_name (path, error)))
    return FALSE;

  g_autoptr (MtVoxelGrid) region =
    mt_swept_find (trajectories, mt_call_number (call, "cell", 0), &call->progress, error);

  if (!region)
    return FALSE;

  const double volume = mt_voxel_grid_measure (region, &doubt);
  g_autofree char *text = mt_voxel_grid_describe_measure (region, volume, doubt);
  g_autoptr (MtMesh) surface = path ? mt_surface_of_swept (region) : NULL;

  mt_call_say (call, _ ("Volume: %s"), text);
  json_object_set_double_member (call->json, "volume", volume);
  json_object_set_double_member (call->json, "uncertainty", doubt);
  json_object_set_double_member (call->json, "cell", region->lattice.cell);

  return !path || mt_surface_file_save (surface, "swept", path, error);
}

void
mt_call_say_joint (MtCall *call, MtPartId id)
{
  const MtPart *part = mt_scene_get_part (call->scene, id);
  const MtCompound compound = mt_scene_get_compound (call->scene, part);
  const MtPart *first = compound.count > 0 ? compound.steps[0] : part;
  g_autofree char *joint = mt_describe_joint (call->scene, id);

  mt_call_say (call, _ ("“%s” hangs on “%s” by %s."), part->name,
               mt_scene_get_part (call->scene, first->joint.parent)->name, joint);
  json_object_set_string_member (call->json, "part", part->name);
  json_object_set_object_member (call->json, "joint", mt_json_joint (call->scene, id));
}

void
mt_call_say_parts (MtCall *call, MtPartId id, guint first)
{
  JsonArray *names = json_array_new ();

  json_object_set_array_member (call->json, "parts", names);
  for (guint i = 0; i < mt_scene_count_parts (call->scene); i++) {
    const MtPart *part = mt_scene_part_at (call->scene, i);

    if (i >= first || part->id == id) {
      mt_call_say (call, "  %s", part->name);
      json_array_add_string_element (names, part->name);
    }
  }
}

gboolean
mt_call_get_unit (const MtCall *call, double *unit, GError **error)
{
  const char *text = mt_call_text (call, "unit");

  return !text || mt_unit_parse (text, unit) ||
         mt_refuse (error,
                    _ ("The unit “%s” is not mm, cm, m, in or a positive number of millimetres."),
                    text);
}

void
mt_call_say_written (MtCall *call, const char *path)
{
  g_autofree char *shown = g_filename_display_name (path);

  mt_call_say (call, _ ("Wrote %s."), shown);
  json_object_set_string_member (call->json, "file", shown);
}

void
mt_call_say_properties (MtCall *call, MtOwnerKind kind, gconstpointer owner, const char *skipped)
{
  MT_EACH_PROPERTY (property, kind) {
    g_autofree char *value = mt_property_format (property, owner);
    g_autofree char *measure = g_strjoin (" ", value, mt_property_get_unit (property, owner), NULL);

    if (mt_property_is_set (property, owner) && g_strcmp0 (property->name, skipped) != 0)
      mt_call_say (call, "%s: %s", _ (property->label), measure);
  }
}

gboolean
mt_call_save_figure (MtCall *call, MtFigure *figure, GError **error)
{
  mt_figure_set_title (figure, mt_call_text (call, "title"));
  if (!mt_figure_save (figure, mt_call_text (call, "o"), error))
    return FALSE;

  mt_call_say_written (call, mt_call_text (call, "o"));
  return TRUE;
}
