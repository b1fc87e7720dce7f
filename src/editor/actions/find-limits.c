#include "editor/actions/find-limits.h"

#include "editor/jobs/slow-edit.h"
#include "editor/widgets/question.h"
#include "ops/call.h"

static void
on_answered (MtWorkbench *workbench, const char *answer, GObject *dialog)
{
  if (g_str_equal (answer, "use"))
    mt_workbench_commit (workbench, g_object_get_data (dialog, "run"), NULL);
}

static void
offer (gpointer window, MtWorkbench *workbench, MtRun *run)
{
  if (run->error) {
    mt_workbench_commit (workbench, run, NULL);
    return;
  }

  JsonObject *blockers = json_object_get_object_member (run->last->json, "blocked_by");
  const gboolean is_free = json_object_get_null_member (blockers, "lower") &&
                           json_object_get_null_member (blockers, "upper");
  const MtAnswer answers[] = { { "close", _ ("_Close"), ADW_RESPONSE_DEFAULT },
                               { is_free ? NULL : "use", _ ("_Use as Limits"),
                                 ADW_RESPONSE_SUGGESTED },
                               { 0 } };
  g_autofree char *heading =
    g_strdup_printf (_ ("How Far “%s” Goes"), mt_call_text (run->last, "JOINT"));
  g_autofree char *body = g_strchomp (g_strdup (run->last->text->str));

  g_object_set_data_full (G_OBJECT (mt_question_ask (window, heading, body, answers,
                                                     G_CALLBACK (on_answered), workbench)),
                          "run", mt_run_ref (run), (GDestroyNotify) mt_run_unref);
}

void
mt_find_limits (GtkWindow *window, MtWorkbench *workbench)
{
  const MtPart *part = mt_workbench_get_active (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  if (!part || !mt_part_moves (part)) {
    mt_workbench_tell (workbench, "%s", _ ("First select a part that hangs on a moving joint."));
    return;
  }

  mt_script_add (script, NULL, "limits %s --save", part->joint.name);
  mt_slow_edit_start (window, workbench, _ ("Moving the joint…"), mt_run_new (script, 0), offer);
}
