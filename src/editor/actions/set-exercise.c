#include "editor/actions/set-exercise.h"

#include "editor/files/chooser.h"
#include "editor/jobs/slow-edit.h"
#include "editor/widgets/question.h"

/* The window keeps these while the user answers. */
#define WORKBENCH "exercise-workbench"
#define SCRIPT "exercise-script"

static void
open_exercise (gpointer window, MtWorkbench *workbench, MtRun *run)
{
  if (run->error)
    mt_workbench_tell (workbench, "%s", run->error->message);
  else
    gtk_widget_activate_action (window, "open.path", "^ay", mt_call_text (run->last, "OUT"));
}

/* The dialog has already asked about replacing a file. */
static void
on_name_chosen (gpointer window, const char *const *paths)
{
  g_autoptr (MtScript) script = g_object_steal_data (window, SCRIPT);

  if (!*paths)
    return;

  mt_script_extend (script, NULL, "%s --force", *paths);
  mt_slow_edit_start (window, g_object_get_data (window, WORKBENCH), _ ("Working…"),
                      mt_run_new (script, 0), open_exercise);
}

static void
on_answered (GtkWindow *window, const char *answer, AdwMessageDialog *dialog)
{
  if (!g_str_equal (answer, "save"))
    return;

  const char *path = mt_document_get_path (
    mt_workbench_get_document (g_object_get_data (G_OBJECT (window), WORKBENCH)));
  g_autofree char *near = path ? mt_path_resolve (path, "exercise.xml") : g_strdup ("exercise.xml");
  g_auto (GStrv) kinds = g_strsplit (mt_question_read_field (dialog, "kinds"), ",", -1);
  MtScript *script = mt_script_new ();

  mt_script_add (script, NULL, "exercise");
  if (*mt_question_read_field (dialog, "task"))
    mt_script_extend (script, NULL, "--task=%s", mt_question_read_field (dialog, "task"));
  if (*mt_question_read_field (dialog, "decoys"))
    mt_script_extend (script, NULL, "--decoys=%s", mt_question_read_field (dialog, "decoys"));
  for (char **kind = kinds; *kind; kind++)
    if (*g_strstrip (*kind))
      mt_script_extend (script, NULL, "--kind=%s", *kind);

  g_object_set_data_full (G_OBJECT (window), SCRIPT, script, (GDestroyNotify) g_ptr_array_unref);
  mt_choose_files (window, MT_CHOOSE_ASSEMBLY_NAME, near, on_name_chosen, window);
}

void
mt_set_exercise (GtkWindow *window, MtWorkbench *workbench)
{
  const MtAnswer answers[] = {
    { "cancel", _ ("_Cancel"), ADW_RESPONSE_DEFAULT },
    { "save", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED },
    { 0 },
  };
  AdwMessageDialog *dialog = mt_question_ask (
    window, _ ("Make an Exercise"),
    _ (
      "A copy is taken apart, and its goal is the assembly as it is now. Parts that are loose already are decoys."),
    answers, G_CALLBACK (on_answered), window);

  g_object_set_data (G_OBJECT (window), WORKBENCH, workbench);
  mt_question_add_field (dialog, "task", _ ("Task"), "");
  mt_question_add_field (dialog, "decoys", _ ("More decoys, in wrong sizes"), "0");
  g_object_set (mt_question_add_field (dialog, "kinds",
                                       _ ("Parts to choose among, by how their names begin"), ""),
                "placeholder-text", _ ("Such as: sun, planet, ring"), NULL);
}
