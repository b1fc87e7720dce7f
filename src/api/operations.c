/* The table of operations, for programs; and saving what they have made. */
#include "api/robot.h"
#include "base/file.h"
#include "base/json.h"
#include "export/exporters.h"
#include "formats/format.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "ops/call.h"
#include "ops/lab-calls.h"
#include "ops/parse.h"

/* A GStrv: the answer in each of its forms. */
static GPrivate last_answer = G_PRIVATE_INIT ((GDestroyNotify) g_strfreev);

static void
keep_answer (const MtCall *call)
{
  g_autofree char *warnings = mt_warnings_join (call->warnings);
  char *forms[] = { [MORTISE_ANSWER_JSON] = mt_json_to_text (call->json, FALSE),
                    [MORTISE_ANSWER_TEXT] = g_utf8_make_valid (call->text->str, -1),
                    [MORTISE_ANSWER_WARNINGS] = g_utf8_make_valid (warnings, -1),
                    NULL };

  g_private_replace (&last_answer, g_memdup2 (forms, sizeof forms));
}

int
mortise_catch_up (MortiseRobot *robot)
{
  if (!mt_library_check_given (robot))
    return -1;
  if (!robot->guest)
    return 0;

  const gboolean is_current = mt_guest_catch_up (robot->guest, NULL);
  g_autoptr (MtLabView) view = mt_guest_look (robot->guest);

  if (view->scene != robot->scene)
    mt_robot_set_scene (robot, view->scene);
  return !is_current;
}

/* The robot then takes part in its own lab. */
static gboolean
keep_host (MortiseRobot *robot, MtCall *call, GError **error)
{
  const MtInvitation own = mt_host_get_own_invitation (call->host);

  robot->guest =
    mt_guest_join (&own, (MtGuestOptions){ .own_path = mt_host_get_path (call->host) }, error);
  robot->host = robot->guest ? g_steal_pointer (&call->host) : NULL;
  return robot->guest != NULL;
}

int
mortise_run (MortiseRobot *robot, const char *const *words)
{
  GError *error = NULL;

  g_private_replace (&last_answer, NULL);
  if (!mt_library_check_given (words) || !mt_library_check_given (*words))
    return -1;

  g_autoptr (MtCall) call = mt_call_parse (words, FALSE, &error);

  if (!call)
    return mt_library_fail (error);
  if (call->operation->robot != MT_ROBOT_UNUSED && !mt_library_check_given (robot))
    return -1;

  call->scene = robot ? mt_scene_ref (robot->scene) : NULL;
  call->path = robot ? g_strdup (robot->path) : NULL;
  if (robot && robot->guest)
    mt_guest_catch_up (robot->guest, NULL);
  if (!(robot && robot->guest ? mt_call_run_in_lab (call, robot->guest, &error)
                              : mt_call_run (call, &error)) ||
      (robot && call->host && !keep_host (robot, call, &error)))
    return mt_library_fail (error);

  if (robot && call->scene != robot->scene)
    mt_robot_set_scene (robot, call->scene);
  keep_answer (call);
  return call->is_no;
}

const char *
mortise_answer (int form)
{
  char **forms = g_private_get (&last_answer);

  return forms && form >= MORTISE_ANSWER_JSON && form <= MORTISE_ANSWER_WARNINGS ? forms[form] : "";
}

/* A slip must not put an assembly in the place of a URDF or a mesh, or undo another's edits. */
static gboolean
check_nothing_lost (const MortiseRobot *robot, const char *path, GError **error)
{
  const char *known = g_hash_table_lookup (robot->fingerprints, path);
  g_autofree char *present = mt_file_fingerprint (path);

  if (mt_exporter_guess (path) || mt_format_is_part (mt_format_from_path (path)) ||
      (present && !mt_robot_file_is_assembly (path)))
    return mt_fail_at (
      error, path, 0,
      _ (
        "That is no name for an assembly. Give it one of its own that ends in .xml, or export it with “convert”."));

  return !known || !present || g_str_equal (known, present) ||
         mt_refuse (error, _ ("“%s” has been changed by another program since it was opened."),
                    path);
}

int
mortise_save (MortiseRobot *robot, const char *path, int flags)
{
  g_auto (MtFileLock) lock = MT_NO_LOCK;
  GError *error = NULL;

  if (!mt_library_check_given (robot) || !mt_library_check_given (path))
    return -1;

  g_autofree char *absolute = mt_path_absolute (path);

  if (!mt_file_lock (path, &lock, &error) ||
      (!(flags & MORTISE_SAVE_FORCE) && !check_nothing_lost (robot, absolute, &error)) ||
      !mt_assembly_save (robot->scene, path, &error))
    return mt_library_fail (error);

  g_hash_table_insert (robot->fingerprints, g_steal_pointer (&absolute),
                       mt_file_fingerprint (path));
  return 0;
}
