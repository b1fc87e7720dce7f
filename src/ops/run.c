#include "ops/run.h"

#include "edit/attempts.h"
#include "ops/call.h"
#include "ops/parse.h"

MtRun *
mt_run_new (const MtScript *script, MtRunFlags flags)
{
  MtRun *run = g_atomic_rc_box_new (MtRun);

  *run = (MtRun){ .script = mt_script_new (),
                  .flags = flags,
                  .edits = mt_script_new (),
                  .warnings = mt_warnings_new () };
  mt_script_join (run->script, script, FALSE);
  return run;
}

MtRun *
mt_run_ref (MtRun *run)
{
  return g_atomic_rc_box_acquire (run);
}

static void
forget (MtRun *run)
{
  g_clear_pointer (&run->start, mt_scene_unref);
  g_clear_pointer (&run->scene, mt_scene_unref);
  g_clear_pointer (&run->last, mt_call_free);
  g_ptr_array_set_size (run->edits, 0);
  g_ptr_array_set_size (run->warnings, 0);
  g_clear_error (&run->error);
}

static void
run_clear (gpointer data)
{
  MtRun *run = data;

  forget (run);
  g_ptr_array_unref (run->script);
  g_ptr_array_unref (run->edits);
  g_ptr_array_unref (run->warnings);
}

void
mt_run_unref (MtRun *run)
{
  g_atomic_rc_box_release_full (run, run_clear);
}

static gboolean
run_command (MtRun *run, GStrv words, const char *path, MtProgress progress, GError **error)
{
  g_clear_pointer (&run->last, mt_call_free);

  MtCall *call = run->last = mt_call_parse ((const char *const *) words, FALSE, error);

  if (!call)
    return FALSE;

  call->scene = mt_scene_ref (run->scene);
  call->path = g_strdup (path);
  call->progress = progress;
  call->is_quiet = !(run->flags & MT_RUN_ANSWERS);
  if (!mt_call_run (call, error))
    return FALSE;
  if (call->is_no && call->has_edited)
    mt_scene_advance (&run->scene, mt_scene_ref (call->scene));
  if (call->is_no && call->is_quiet)
    return mt_refuse (error, "%s", g_strchomp (call->text->str));

  for (guint i = 0; i < call->warnings->len; i++)
    mt_warn_at (run->warnings, NULL, 0, "%s", (const char *) call->warnings->pdata[i]);

  const gboolean has_edited = call->scene != run->scene;

  mt_scene_advance (&run->scene, mt_scene_ref (call->scene));
  if (has_edited && call->operation->label) {
    g_ptr_array_add (run->edits, g_strdupv (words));
    run->label = call->operation->label;
  }

  return TRUE;
}

void
mt_run_execute (MtRun *run, const MtScene *scene, const char *path, const MtProgress *progress)
{
  const guint count = run->script->len;
  MtScene *start = mt_scene_ref (scene);
  int n_failed = 0;

  forget (run);
  run->start = start;
  run->scene = mt_scene_ref (start);

  for (guint i = 0; i < count && !run->error; i++) {
    const MtProgress stage = mt_progress_stage (progress, (double) i / count, (i + 1.0) / count);

    if (!mt_progress_report (progress, i, count)) {
      mt_refuse (&run->error, _ ("It was cancelled."));
    } else if (!run_command (run, run->script->pdata[i], path, stage, &run->error) &&
               run->flags & MT_RUN_GOES_ON) {
      g_ptr_array_insert (run->warnings, n_failed++, g_strdup (run->error->message));
      g_clear_error (&run->error);
    }
  }

  if (run->error) {
    mt_scene_advance (&run->scene, mt_edit_keep_attempts (start, run->scene));
    g_ptr_array_set_size (run->edits, 0);
  }
}

gboolean
mt_run_try (MtRun *run, const MtScene *scene, const char *path)
{
  g_autoptr (GCancellable) impatient = g_cancellable_new ();

  g_cancellable_cancel (impatient);
  g_cancellable_push_current (impatient);
  mt_run_execute (run, scene, path, NULL);
  g_cancellable_pop_current (impatient);

  return !g_error_matches (run->error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}
