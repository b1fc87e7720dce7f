/* mortise-cli: runs one command, saves what it edited, and prints its answer. */
#include "base/file.h"
#include "base/install.h"
#include "base/json.h"
#include "cli/call.h"
#include "cli/progress-line.h"
#include "cli/usage.h"
#include "document/libraries.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "model/scene-timeline.h"
#include "model/solids.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

static gboolean
has_word (char *const *words, const char *word)
{
  for (; *words && !g_str_equal (*words, "--"); words++)
    if (g_str_equal (*words, word))
      return TRUE;

  return FALSE;
}

/* Sets *@source to the bytes of the robot, and *@is_edited to whether there is one to save. */
static MtExit
run_in_memory (const MtCommand *command, MtCall *call, GBytes **source, gboolean *is_edited,
               GError **error)
{
  const char *path = mt_call_argument (call, 0);
  gboolean imported = FALSE;

  if (command->robot == MT_ROBOT_READ || command->robot == MT_ROBOT_EDITED) {
    const MtRobotReading reading = { .warnings = call->warnings, .imported = &imported };

    *source = mt_file_read (path, error);
    call->scene = *source ? mt_robot_parse (path, *source, reading, error) : NULL;
    if (!call->scene)
      return MT_EXIT_BAD;
  }

  g_autofree char *solids =
    command->tests_collisions ? mt_scene_describe_solids (call->scene) : NULL;

  if (solids)
    mt_warn_at (call->warnings, NULL, 0, "%s", solids);

  g_autoptr (MtScene) loaded = call->scene ? mt_scene_ref (call->scene) : NULL;
  const MtExit result = command->run (call, error);

  if (result != MT_EXIT_DONE || command->robot == MT_ROBOT_READ || call->scene == loaded)
    return result;

  if (imported) {
    mt_fail_at (
      error, path, 0,
      _ ("Only an assembly can be edited. Make one of this file with “mortise-cli convert”."));
    return MT_EXIT_BAD;
  }

  if (loaded)
    mt_scene_warn_of_lost_columns (loaded, call->scene, call->warnings);

  *is_edited = !mt_call_option (call, "dry-run");
  if (!*is_edited)
    mt_call_say (call, "%s", _ ("This was a dry run: nothing was saved."));
  return MT_EXIT_DONE;
}

/* A command runs without the file's lock, so that a long one holds up no other. If the file has
 * changed meanwhile, it runs again on what is there now, and this time under the lock. */
static MtExit
run_command (const MtCommand *command, MtCall *call, GError **error)
{
  const char *path = mt_call_argument (call, 0);
  g_autoptr (GBytes) source = NULL;
  gboolean is_edited = FALSE;
  MtExit result = run_in_memory (command, call, &source, &is_edited, error);

  if (!is_edited)
    return result;

  g_auto (MtFileLock) lock = MT_NO_LOCK;

  if (!mt_file_lock (path, &lock, error))
    return MT_EXIT_BAD;

  if (!source || !mt_file_holds (path, source)) {
    is_edited = FALSE;
    g_clear_pointer (&source, g_bytes_unref);
    mt_call_forget_answer (call);
    result = run_in_memory (command, call, &source, &is_edited, error);
  }

  return !is_edited || mt_assembly_save (call->scene, path, error) ? result : MT_EXIT_BAD;
}

static MtExit
tell_versions (MtCall *call)
{
  g_autoptr (GArray) libraries = mt_libraries_list ();
  JsonObject *versions = json_object_new ();

  mt_call_say (call, "mortise-cli %s", MT_VERSION);
  json_object_set_string_member (call->json, "version", MT_VERSION);
  json_object_set_object_member (call->json, "libraries", versions);

  for (guint i = 0; i < libraries->len; i++) {
    const MtLibrary *library = &g_array_index (libraries, MtLibrary, i);

    mt_call_say (call, "%s %s", library->name, library->version);
    json_object_set_string_member (versions, library->name, library->version);
  }

  return MT_EXIT_DONE;
}

static MtExit
dispatch (char *const *words, MtCall *call, GError **error)
{
  const gboolean help_first = *words && g_str_equal (*words, "help");
  const gboolean help = help_first || has_word (words, "--help") || has_word (words, "-h");
  const MtCommand *command = NULL;

  if (*words && g_str_equal (*words, "--version"))
    return tell_versions (call);

  words += help_first;
  while (*words && g_str_equal (*words, "--json"))
    words++;

  if (*words && !(help && **words == '-')) {
    command = mt_usage_find_command (*words, error);
    if (!command)
      return MT_EXIT_BAD;
  }

  if (help) {
    mt_usage_explain (command, call->text);
    json_object_set_string_member (call->json, "help", call->text->str);
    return MT_EXIT_DONE;
  }

  if (!command) {
    mt_refuse (error, _ ("A command is missing. “mortise-cli --help” lists them."));
    return MT_EXIT_BAD;
  }

  return mt_usage_parse (command, words + 1, call, error) ? run_command (command, call, error)
                                                          : MT_EXIT_BAD;
}

static void
print_json (JsonObject *object)
{
  g_autofree char *text = mt_json_to_text (object, FALSE);

  (void) puts (text);
}

int
main (int argc, char **argv)
{
  g_auto (MtCall) call;
  g_autoptr (GError) error = NULL;
  MtProgressLine line;

  mt_call_init (&call);
  call.progress = mt_progress_line_begin (&line);
  mt_install_set_up_locale ();

  /* A limit on file size is then a failed write, as a full disk is. */
  (void) signal (SIGXFSZ, SIG_IGN);

  const MtExit result = dispatch (argv + 1, &call, &error);

  mt_progress_line_end (&line);
  for (guint i = 0; i < call.warnings->len; i++)
    (void) fprintf (stderr, _ ("Warning: %s\n"),
                    (const char *) g_ptr_array_index (call.warnings, i));

  if (error) {
    (void) fprintf (stderr, _ ("Error: %s\n"), error->message);
    mt_call_forget_answer (&call);
    json_object_set_string_member (call.json, "error", error->message);
  }

  if (has_word (argv + 1, "--json"))
    print_json (call.json);
  else
    (void) fputs (call.text->str, stdout);

  if (fflush (stdout) == 0)
    return (int) result;

  (void) fprintf (stderr, _ ("Error: %s\n"), g_strerror (errno));
  return MT_EXIT_BAD;
}
