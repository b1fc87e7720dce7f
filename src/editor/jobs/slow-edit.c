#include "editor/jobs/slow-edit.h"

#include "document/load.h"

typedef struct {
  MtWorkbench *workbench;
  MtActivity *activity;
  const char *title;
  MtSlowEditFunc run;
  gpointer data;
  GDestroyNotify free_data;

  guint generation;
  MtScene *start;
  MtScene *edited;
  MtWarnings *warnings;
  GError *error;
} Edit;

static void
edit_free (gpointer data)
{
  Edit *edit = data;

  g_clear_pointer (&edit->data, edit->free_data);
  mt_scene_unref (edit->start);
  g_clear_pointer (&edit->edited, mt_scene_unref);
  g_ptr_array_unref (edit->warnings);
  g_clear_error (&edit->error);
  g_free (edit);
}

static void
run_edit (gpointer data, const MtProgress *progress)
{
  Edit *edit = data;

  edit->edited = edit->run (edit->start, edit->data, progress, edit->warnings, &edit->error);
  if (edit->edited)
    mt_load_prepare (edit->edited, progress);
}

static void
finish_edit (gpointer data)
{
  Edit *edit = data;
  MtWorkbench *workbench = edit->workbench;

  if (edit->generation != mt_workbench_get_generation (workbench))
    return;

  /* The result would undo whatever was edited in the meantime. */
  if (edit->start != mt_workbench_get_revision (workbench)) {
    mt_slow_edit_start (workbench, edit->activity, edit->title, edit->run,
                        g_steal_pointer (&edit->data), edit->free_data);
    return;
  }

  if (!mt_workbench_commit (workbench, g_steal_pointer (&edit->edited), &edit->error, NULL))
    return;

  g_ptr_array_add (edit->warnings, NULL);

  g_autofree char *report = g_strjoinv ("\n", (char **) edit->warnings->pdata);

  if (*report)
    mt_workbench_tell (workbench, "%s", report);
}

void
mt_slow_edit_start (MtWorkbench *workbench, MtActivity *activity, const char *title,
                    MtSlowEditFunc run, gpointer data, GDestroyNotify free_data)
{
  static const MtActivityTask task = { run_edit, finish_edit, edit_free };
  Edit *edit = g_new (Edit, 1);

  *edit = (Edit){
    .workbench = workbench,
    .activity = activity,
    .title = title,
    .run = run,
    .data = data,
    .free_data = free_data,
    .generation = mt_workbench_get_generation (workbench),
    .start = mt_scene_ref (mt_workbench_get_revision (workbench)),
    .warnings = mt_warnings_new (),
  };
  mt_activity_start (activity, title, &task, edit);
}
