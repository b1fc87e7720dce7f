/* The table of operations, for programs; and saving what they have made. */
#include "api/robot.h"
#include "base/file.h"
#include "base/json.h"
#include "export/exporters.h"
#include "formats/format.h"
#include "formats/xml/assembly.h"
#include "ops/call.h"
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
  if (!mt_call_run (call, &error))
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

/* A slip must not put an assembly in the place of the URDF or the mesh that it was made of. */
static gboolean
check_name (const MortiseRobot *robot, const char *path, GError **error)
{
  return (!mt_exporter_guess (path) && !mt_format_is_part (mt_format_from_path (path)) &&
          !(robot->imported && mt_file_is_same (robot->path, path))) ||
         mt_fail_at (
           error, path, 0,
           _ (
             "That is no name for an assembly. Give it one of its own that ends in .xml, or export it with “convert”."));
}

int
mortise_save (const MortiseRobot *robot, const char *path)
{
  g_auto (MtFileLock) lock = MT_NO_LOCK;
  GError *error = NULL;

  if (!mt_library_check_given (robot) || !mt_library_check_given (path))
    return -1;

  return check_name (robot, path, &error) && mt_file_lock (path, &lock, &error) &&
             mt_assembly_save (robot->scene, path, &error)
           ? 0
           : mt_library_fail (error);
}
