#include "editor/state/editing.h"

#include "model/loop.h"
#include "motion/contact-limits.h"
#include "ops/recording.h"

static gboolean
is_in_lab (MtWorkbench *self)
{
  return mt_lab_session_get_view (mt_workbench_get_lab (self)) != NULL;
}

/* Where nothing comes of an edit, the widgets still have to go back to what is there. */
static gboolean
keep (MtWorkbench *self, const MtRun *run, gconstpointer gesture)
{
  MtDocument *document = mt_workbench_get_document (self);
  g_autoptr (GError) barred = NULL;
  const gboolean has_changed =
    run->scene != run->start &&
    (!is_in_lab (self) || mt_lab_session_check_can_edit (mt_workbench_get_lab (self), &barred));

  if (barred || run->error)
    mt_workbench_tell (self, "%s", (barred ? barred : run->error)->message);

  if (has_changed && is_in_lab (self))
    mt_lab_session_send (mt_workbench_get_lab (self), run, gesture);
  if (has_changed && run->last && run->last->operation->rereads_files)
    mt_document_forget_origin (document);

  if (!has_changed)
    mt_workbench_notify (self);
  else if (run->edits->len > 0)
    mt_document_commit (document, run->scene, run->edits, run->label, gesture);
  else
    mt_document_amend (document, run->scene);

  return !barred && !run->error;
}

gboolean
mt_workbench_is_overtaken (MtWorkbench *self, const MtRun *run)
{
  return run->scene != run->start && run->start != mt_workbench_get_revision (self) &&
         !is_in_lab (self);
}

gboolean
mt_workbench_commit (MtWorkbench *self, const MtRun *run, gconstpointer gesture)
{
  g_autofree char *warnings = mt_warnings_join (run->warnings);

  if (mt_workbench_is_overtaken (self, run) || !keep (self, run, gesture))
    return FALSE;

  if (*warnings && !gesture)
    mt_workbench_tell (self, "%s", warnings);
  return TRUE;
}

/* NULL if it has gone to the background. */
static MtRun *
execute (MtWorkbench *self, const MtScript *script)
{
  g_autoptr (MtRun) run = mt_run_new (script, 0);

  if (mt_run_try (run, mt_workbench_get_revision (self),
                  mt_document_get_path (mt_workbench_get_document (self))))
    return g_steal_pointer (&run);

  mt_workbench_defer (self, script);
  return NULL;
}

gboolean
mt_workbench_run (MtWorkbench *self, const MtScript *script, gconstpointer gesture)
{
  g_autoptr (MtRun) run = execute (self, script);

  return run && mt_workbench_commit (self, run, gesture);
}

void
mt_workbench_queue (MtWorkbench *self, const char *format, ...)
{
  g_autoptr (MtScript) script = mt_script_new ();
  va_list arguments;

  va_start (arguments, format);
  mt_script_add_valist (script, mt_workbench_get_revision (self), format, arguments);
  va_end (arguments);

  mt_workbench_queue_script (self, script);
}

void
mt_workbench_queue_script (MtWorkbench *self, const MtScript *script)
{
  if (mt_workbench_is_busy (self))
    mt_workbench_defer (self, script);
  else
    mt_workbench_run (self, script, NULL);
}

gboolean
mt_workbench_do (MtWorkbench *self, const char *format, ...)
{
  g_autoptr (MtScript) script = mt_script_new ();
  va_list arguments;

  va_start (arguments, format);
  mt_script_add_valist (script, mt_workbench_get_revision (self), format, arguments);
  va_end (arguments);

  return mt_workbench_run (self, script, NULL);
}

gboolean
mt_workbench_announce (MtWorkbench *self, const MtScript *script)
{
  g_autoptr (MtRun) run = execute (self, script);

  if (!run || !keep (self, run, NULL))
    return FALSE;

  const char *answer = run->last->text->str;
  g_autofree char *warnings = mt_warnings_join (run->warnings);

  (run->edits->len > 0 ? mt_workbench_tell_with_undo : mt_workbench_tell) (
    self, "%.*s%s%s", (int) strcspn (answer, "\n"), answer, *warnings ? " " : "", warnings);
  return TRUE;
}

gboolean
mt_workbench_pose (MtWorkbench *self, MtScene *posed, GError **error, gconstpointer gesture)
{
  g_autoptr (MtScene) taken = posed;
  g_autoptr (MtScript) script = mt_script_new ();

  if (taken)
    mt_record_pose (script, mt_workbench_get_revision (self), taken);
  else
    mt_workbench_tell (self, "%s", (*error)->message);

  return mt_workbench_run (self, script, gesture) && taken;
}

void
mt_workbench_drive (MtWorkbench *self, MtPartId id, double value, gconstpointer gesture)
{
  const MtScene *scene = mt_workbench_get_revision (self);
  g_autoptr (MtScript) script = mt_script_new ();

  if (mt_workbench_get_recorder (self)->is_solid)
    value = mt_contact_limit_find (scene, id, value).value;

  if (value != mt_scene_get_value (scene, id))
    mt_script_add (script, scene, "pose %J=%f --save", id,
                   mt_joint_type_to_user (mt_scene_get_part (scene, id)->joint.type, value));
  if (script->len > 0 && mt_scene_get_loops (scene)->len > 0)
    mt_script_extend (script, scene, "--towards");

  mt_workbench_run (self, script, gesture);
}

void
mt_workbench_set_selected (MtWorkbench *self, const char *option, const char *value)
{
  mt_workbench_do (self, "set %L --%s=%s", mt_workbench_get_selection (self), option, value);
}

void
mt_workbench_set_floor (MtWorkbench *self, gboolean has_floor, double height)
{
  mt_workbench_do (self, has_floor ? "settings --floor=%f" : "settings --floor=none", height);
}

const char *
mt_workbench_get_step_label (MtWorkbench *self, gboolean is_redo)
{
  const MtLabView *view = mt_lab_session_get_view (mt_workbench_get_lab (self));

  if (view)
    return view->problem ? NULL : view->labels[is_redo];
  return (is_redo ? mt_document_get_redo_label
                  : mt_document_get_undo_label) (mt_workbench_get_document (self));
}

void
mt_workbench_step (MtWorkbench *self, gboolean is_redo)
{
  if (is_in_lab (self))
    mt_lab_session_undo (mt_workbench_get_lab (self), is_redo);
  else
    (is_redo ? mt_document_redo : mt_document_undo) (mt_workbench_get_document (self));
}

gconstpointer
mt_workbench_get_last_step (MtWorkbench *self)
{
  return is_in_lab (self)
           ? GUINT_TO_POINTER (mt_lab_session_count_sent (mt_workbench_get_lab (self)))
           : (gconstpointer) mt_workbench_get_revision (self);
}
