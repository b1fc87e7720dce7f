#include "cli/call.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "cli/describe.h"
#include "edit/pose.h"
#include "formats/csv/timeline.h"
#include "formats/format.h"
#include "formats/mesh-files.h"
#include "formats/robot-file.h"
#include "model/coupling.h"
#include "model/scene-timeline.h"

void
mt_call_init (MtCall *call)
{
  *call = (MtCall){
    .arguments = g_ptr_array_new_with_free_func (g_free),
    .options =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref),
    .warnings = mt_warnings_new (),
    .text = g_string_new (NULL),
    .json = json_object_new (),
  };
}

void
mt_call_clear (MtCall *call)
{
  g_ptr_array_unref (call->arguments);
  g_hash_table_unref (call->options);
  g_clear_pointer (&call->scene, mt_scene_unref);
  g_ptr_array_unref (call->warnings);
  g_string_free (call->text, TRUE);
  json_object_unref (call->json);
}

void
mt_call_forget_answer (MtCall *call)
{
  g_clear_pointer (&call->scene, mt_scene_unref);
  g_ptr_array_set_size (call->warnings, 0);
  g_string_truncate (call->text, 0);
  json_object_unref (call->json);
  call->json = json_object_new ();
}

const char *
mt_call_argument (const MtCall *call, guint index)
{
  return g_ptr_array_index (call->arguments, index);
}

const char *
mt_call_option (const MtCall *call, const char *name)
{
  return mt_call_option_at (call, name, 0);
}

const char *
mt_call_option_at (const MtCall *call, const char *name, guint index)
{
  const GPtrArray *values = g_hash_table_lookup (call->options, name);

  return values && index < values->len ? g_ptr_array_index (values, index) : NULL;
}

gboolean
mt_call_check_absent (const MtCall *call, const char *const *names, const char *reason,
                      GError **error)
{
  for (; *names; names++)
    if (mt_call_option (call, *names))
      return mt_refuse (error, _ ("%s%s would have no effect. %s"), (*names)[1] ? "--" : "-",
                        *names, reason);

  return TRUE;
}

MtTimeline *
mt_call_get_timeline (const MtCall *call, GError **error)
{
  const MtTimeline *own = mt_scene_get_timeline (call->scene);

  if (mt_call_option (call, "poses"))
    return mt_timeline_load (mt_call_option (call, "poses"), call->scene, call->warnings, error);

  mt_scene_warn_of_timeline (call->scene, call->warnings);
  if (own->times->len > 0)
    return mt_timeline_ref (own);

  mt_refuse (error, _ ("The assembly has no timeline. Give a table with --poses."));
  return NULL;
}

gboolean
mt_call_check_other_file (const MtCall *call, const char *path, GError **error)
{
  return !mt_file_is_same (mt_call_argument (call, 0), path) ||
         mt_fail_at (error, path, 0,
                     _ ("That is the file that is being read. Choose another name."));
}

gboolean
mt_call_check_output (const MtCall *call, const char *path, GError **error)
{
  const char *table = mt_call_option (call, "poses");

  if (table && mt_file_is_same (table, path))
    return mt_fail_at (error, path, 0,
                       _ ("That is the file that is being read. Choose another name."));

  return mt_call_check_other_file (call, path, error) &&
         mt_scene_check_not_a_source (call->scene, path, error) &&
         mt_robot_file_check_not_assembly (path, error);
}

gboolean
mt_call_get_numbers (const MtCall *call, const char *name, const char *form, double *values,
                     GError **error)
{
  return !mt_call_option (call, name) ||
         mt_call_parse_numbers (name, mt_call_option (call, name), form, values, error);
}

gboolean
mt_call_parse_numbers (const char *name, const char *text, const char *form, double *values,
                       GError **error)
{
  g_auto (GStrv) wanted = g_strsplit (form, ",", -1);
  g_auto (GStrv) given = g_strsplit (text, ",", -1);
  gboolean valid = g_strv_length (given) == g_strv_length (wanted);

  for (guint i = 0; valid && given[i]; i++)
    valid = mt_number_parse (given[i], &values[i]);

  return valid ||
         mt_refuse (
           error,
           _ ("--%s takes %s in finite numbers such as 1.5, with commas between them, not “%s”."),
           name, form, text);
}

gboolean
mt_call_get_vec3 (const MtCall *call, const char *name, MtVec3 *value, GError **error)
{
  double values[] = { value->x, value->y, value->z };
  const gboolean read = mt_call_get_numbers (call, name, "X,Y,Z", values, error);

  *value = mt_vec3 (values[0], values[1], values[2]);
  return read;
}

gboolean
mt_call_get_size (const MtCall *call, const char *name, const char *form, double *value,
                  GError **error)
{
  return !mt_call_option (call, name) ||
         (mt_call_get_numbers (call, name, form, value, error) &&
          ((*value > 0 && *value <= MT_MAX_MAGNITUDE) ||
           mt_refuse (error, _ ("--%s takes a number above zero and up to %.0f, not “%s”."), name,
                      MT_MAX_MAGNITUDE, mt_call_option (call, name))));
}

gboolean
mt_call_get_count (const MtCall *call, const char *name, guint most, guint *count, GError **error)
{
  const char *text = mt_call_option (call, name);
  double value;

  if (!text)
    return TRUE;
  if (!mt_number_parse (text, &value) || value < 1 || value > most || value != floor (value))
    return mt_refuse (error, _ ("--%s takes a whole number from 1 to %u, not “%s”."), name, most,
                      text);

  *count = (guint) value;
  return TRUE;
}

gboolean
mt_call_get_word (const MtCall *call, const char *name, const char *const *words, int *index,
                  GError **error)
{
  const char *text = mt_call_option (call, name);

  if (!text)
    return TRUE;

  g_autofree char *lower = g_ascii_strdown (text, -1);

  *index = mt_text_index (words, lower);
  if (*index >= 0)
    return TRUE;

  g_autofree char *choices = g_strjoinv (", ", (char **) words);

  return mt_refuse (error, _ ("--%s takes one of %s, not “%s”."), name, choices, text);
}

gboolean
mt_call_get_fineness (const MtCall *call, MtFineness *fineness, GError **error)
{
  int index = (int) *fineness;
  const gboolean read = mt_call_get_word (call, "fineness", mt_fineness_names, &index, error);
  const char *path = mt_call_argument (call, call->arguments->len - 1);

  *fineness = read ? (MtFineness) index : *fineness;
  return read &&
         (mt_format_is_cad (mt_format_from_path (path)) ||
          mt_call_check_absent (call, (const char *[]){ "fineness", NULL },
                                _ ("Only STEP and IGES files are cut into triangles."), error));
}

static gboolean
find_part (const MtCall *call, const char *name, MtPartId *id, GError **error)
{
  const MtPart *part = mt_scene_find_part (call->scene, name, error);

  *id = part ? part->id : MT_NO_PART;
  return part != NULL;
}

gboolean
mt_call_get_part (const MtCall *call, const char *name, MtPartId *id, GError **error)
{
  return !mt_call_option (call, name) || find_part (call, mt_call_option (call, name), id, error);
}

gboolean
mt_call_find_part (const MtCall *call, guint index, MtPartId *id, GError **error)
{
  return find_part (call, mt_call_argument (call, index), id, error);
}

gboolean
mt_call_apply_pose (MtCall *call, guint first, GError **error)
{
  for (guint i = first; i < call->arguments->len; i++) {
    const char *setting = mt_call_argument (call, i);

    /* A name may hold "=", but a number cannot. */
    const char *equals = strrchr (setting, '=');
    double value;

    if (!equals || !mt_number_parse (equals + 1, &value))
      return mt_refuse (
        error, _ ("“%s” is not JOINT=VALUE with a finite number, written like 1.5."), setting);

    g_autofree char *name = g_strndup (setting, (gsize) (equals - setting));
    const MtPart *part = mt_scene_find_joint (call->scene, name, error);

    if (!part || !mt_call_edit (
                   call, mt_edit_drive (call->scene, part->id,
                                        mt_joint_type_from_user (part->joint.type, value), error)))
      return FALSE;
  }

  mt_couplings_warn (call->scene, call->warnings);

  return TRUE;
}

gboolean
mt_call_edit (MtCall *call, MtScene *edited)
{
  return mt_scene_advance (&call->scene, edited);
}

void
mt_call_say (MtCall *call, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (call->text, format, arguments);
  va_end (arguments);

  g_string_append_c (call->text, '\n');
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

void
mt_call_say_pose (MtCall *call, const MtScene *posed)
{
  g_autoptr (GArray) outline = mt_scene_outline (posed);
  JsonObject *frames = json_object_new ();

  mt_call_say_joints (call, posed);

  for (guint i = 0; i < outline->len; i++) {
    const MtPart *part = g_array_index (outline, MtOutlineRow, i).part;
    g_autofree char *place = mt_describe_place (posed, part->id);

    mt_call_say (call, "%s", place);
    json_object_set_array_member (frames, part->name,
                                  mt_json_frame (mt_scene_get_frame (posed, part->id)));
  }

  json_object_set_object_member (call->json, "frames", frames);
}
