/* mortise-cli: runs one command, saves what it edited, and prints its answer. */
#include "base/file.h"
#include "base/install.h"
#include "base/json.h"
#include "cli/help.h"
#include "cli/progress-line.h"
#include "cli/serving.h"
#include "document/libraries.h"
#include "formats/robot-file.h"
#include "formats/xml/assembly.h"
#include "ops/call.h"
#include "ops/lab-calls.h"
#include "ops/parse.h"
#include "ops/table.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>

enum {
  EXIT_NO = 1,
  EXIT_BAD = 2,
};

static gboolean
has_word (const char *const *words, const char *word)
{
  for (; *words && !g_str_equal (*words, "--"); words++)
    if (g_str_equal (*words, word))
      return TRUE;

  return FALSE;
}

static gboolean
has_to_save (const MtCall *call)
{
  return call->has_edited && !mt_call_has (call, "dry-run");
}

/* Sets *@source to the bytes of the robot. */
static gboolean
run_in_memory (MtCall *call, GBytes **source, GError **error)
{
  gboolean imported = FALSE;

  if (call->operation->robot == MT_ROBOT_READ || call->operation->robot == MT_ROBOT_EDITED) {
    const MtRobotReading reading = { .warnings = call->warnings,
                                     .options = call->operation->opens_another
                                                  ? (MtOpenOptions){ 0 }
                                                  : mt_call_get_open_options (call),
                                     .imported = &imported,
                                     .tells_revision = call->operation->rereads_files };

    *source = mt_file_read (call->path, error);
    call->scene = *source ? mt_robot_parse (call->path, *source, reading, error) : NULL;
    if (!call->scene)
      return FALSE;
  }

  return mt_call_run (call, error) &&
         (!imported || !call->has_edited ||
          mt_fail_at (
            error, call->path, 0,
            _ (
              "Only an assembly can be edited. Make one of this file with “mortise-cli convert”.")));
}

/* A command runs without the file's lock, so that a long one holds up no other. If the file has
 * changed meanwhile, it runs again on what is there now, and this time under the lock. */
static gboolean
run_command (MtCall *call, GError **error)
{
  g_autoptr (GBytes) source = NULL;
  g_auto (MtFileLock) lock = MT_NO_LOCK;

  if (!run_in_memory (call, &source, error) ||
      (has_to_save (call) && !mt_file_lock (call->path, &lock, error)))
    return FALSE;

  if (has_to_save (call) && (!source || !mt_file_holds (call->path, source))) {
    g_clear_pointer (&source, g_bytes_unref);
    mt_call_reset (call);
    if (!run_in_memory (call, &source, error))
      return FALSE;
  }

  return !has_to_save (call) || mt_assembly_save (call->scene, call->path, error);
}

/* The robot is a file, or an invitation to a lab. */
static gboolean
run_there (MtCall *call, GError **error)
{
  g_autoptr (MtGuest) guest = NULL;

  if (call->path && !mt_lab_join_if_invited (call->path, &guest, error))
    return FALSE;
  if (!guest)
    return run_command (call, error);

  g_clear_pointer (&call->path, g_free);
  return (call->operation->opens_another ||
          mt_call_check_absent (call, "arg package-path", _ ("A lab has its assembly already."),
                                error)) &&
         mt_call_run_in_lab (call, guest, error);
}

static gboolean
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

  return TRUE;
}

/* *@call starts as one of no operation, which holds the answer unless a command is run. */
static gboolean
dispatch (const char *const *words, MtCall **call, GError **error)
{
  const gboolean help_first = *words && g_str_equal (*words, "help");
  const gboolean help = help_first || has_word (words, "--help") || has_word (words, "-h");
  const MtOperation *operation = NULL;

  if (*words && g_str_equal (*words, "--version"))
    return tell_versions (*call);

  words += help_first;
  while (*words && g_str_equal (*words, "--json"))
    words++;

  if (*words && !(help && **words == '-')) {
    operation = mt_operation_find (*words, error);
    if (!operation)
      return FALSE;
  }

  if (help) {
    mt_help_explain (operation, (*call)->text);
    json_object_set_string_member ((*call)->json, "help", (*call)->text->str);
    return TRUE;
  }

  if (!operation)
    return mt_refuse (error, _ ("A command is missing. “mortise-cli --help” lists them."));

  MtCall *parsed = mt_call_parse (words, TRUE, error);

  if (!parsed)
    return FALSE;

  parsed->progress = (*call)->progress;
  mt_call_free (*call);
  *call = parsed;
  return run_there (parsed, error);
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
  const char *const *words = (const char *const *) argv + 1;
  g_autoptr (MtCall) call = mt_call_new (NULL);
  g_autoptr (GError) error = NULL;
  MtProgressLine line;

  call->progress = mt_progress_line_begin (&line);
  mt_install_set_up_locale ();

  /* A limit on file size is then a failed write, as a full disk is. */
  (void) signal (SIGXFSZ, SIG_IGN);

  const gboolean ran = dispatch (words, &call, &error);

  mt_progress_line_end (&line);
  for (guint i = 0; i < call->warnings->len; i++)
    (void) fprintf (stderr, _ ("Warning: %s\n"),
                    (const char *) g_ptr_array_index (call->warnings, i));

  if (error) {
    (void) fprintf (stderr, _ ("Error: %s\n"), error->message);
    mt_call_reset (call);
    json_object_set_string_member (call->json, "error", error->message);
  }

  if (has_word (words, "--json"))
    print_json (call->json);
  else
    (void) fputs (call->text->str, stdout);

  if (ran && call->host)
    mt_serving_run (call->host, !has_word (words, "--json"));

  if (fflush (stdout) == 0)
    return ran ? call->is_no * EXIT_NO : EXIT_BAD;

  (void) fprintf (stderr, _ ("Error: %s\n"), g_strerror (errno));
  return EXIT_BAD;
}
