#include "editor/jobs/slow-edit.h"

#include "document/load.h"
#include "editor/widgets/activity.h"

typedef struct {
  GtkWidget *widget;
  MtWorkbench *workbench;
  const char *title;
  MtRun *run;
  MtSlowEditDoneFunc done;
  gboolean is_build;

  guint generation;
  MtScene *start;
  char *path;
} Edit;

static void start (Edit edit);

static void
edit_free (gpointer data)
{
  Edit *edit = data;

  if (edit->is_build)
    mt_workbench_count_busy (edit->workbench, -1);
  g_object_unref (edit->workbench);
  mt_run_unref (edit->run);
  g_clear_pointer (&edit->start, mt_scene_unref);
  g_free (edit->path);
  g_free (edit);
}

static void
begin_edit (gpointer data)
{
  Edit *edit = data;

  if (edit->generation != mt_workbench_get_generation (edit->workbench))
    return;

  edit->start = mt_scene_ref (mt_workbench_get_revision (edit->workbench));
  edit->path = g_strdup (mt_document_get_path (mt_workbench_get_document (edit->workbench)));
}

static void
run_edit (gpointer data, const MtProgress *progress)
{
  const Edit *edit = data;
  const MtProgress running = mt_progress_stage (progress, 0, 0.7);
  const MtProgress preparing = mt_progress_stage (progress, 0.7, 1);

  if (!edit->start)
    return;

  mt_run_execute (edit->run, edit->start, edit->path, &running);
  if (edit->run->edits->len > 0)
    mt_load_prepare (edit->run->scene, &preparing);
}

static void
finish_edit (gpointer data)
{
  const Edit *edit = data;
  MtWorkbench *workbench = edit->workbench;

  if (edit->generation != mt_workbench_get_generation (workbench))
    return;

  /* The result would undo whatever was edited in the meantime. */
  if (mt_workbench_is_overtaken (workbench, edit->run) && !(edit->run->flags & MT_RUN_ANSWERS))
    start ((Edit){ edit->widget, workbench, edit->title, mt_run_ref (edit->run), edit->done,
                   .is_build = edit->is_build });
  else if (edit->done)
    edit->done (edit->widget, workbench, edit->run);
  else
    mt_workbench_commit (workbench, edit->run, NULL);
}

static void
start (Edit edit)
{
  static const MtActivityTask task = { run_edit, finish_edit, edit_free, begin_edit };

  edit.generation = mt_workbench_get_generation (g_object_ref (edit.workbench));
  if (edit.is_build)
    mt_workbench_count_busy (edit.workbench, 1);
  mt_activity_start (edit.widget, edit.title, &task, g_memdup2 (&edit, sizeof edit));
}

void
mt_slow_edit_start (gpointer widget, MtWorkbench *workbench, const char *title, MtRun *run,
                    MtSlowEditDoneFunc done)
{
  start ((Edit){ widget, workbench, title, run, done, .is_build = FALSE });
}

void
mt_slow_edit_build (gpointer widget, MtWorkbench *workbench, const MtScript *script,
                    MtSlowEditDoneFunc done)
{
  start (
    (Edit){ widget, workbench, _ ("Building…"), mt_run_new (script, 0), done, .is_build = TRUE });
}
