#include "editor/actions/find-limits.h"

#include "base/error.h"
#include "editor/widgets/question.h"
#include "motion/contact-limits.h"

typedef struct {
  GtkWindow *window;
  MtWorkbench *workbench;
  MtScene *scene;
  MtPartId id;
  MtContactLimits stops;
  GError *error;
} Search;

static void
search_free (gpointer data)
{
  Search *search = data;

  mt_scene_unref (search->scene);
  mt_contact_limits_clear (&search->stops);
  g_clear_error (&search->error);
  g_free (search);
}

static void
search_run (gpointer data, const MtProgress *progress)
{
  Search *search = data;

  mt_contact_limits_find (search->scene, search->id, &search->stops, progress, &search->error);
}

static void
on_answered (MtWorkbench *workbench, const char *answer, GObject *dialog)
{
  if (g_str_equal (answer, "use"))
    mt_workbench_commit (workbench, g_object_steal_data (dialog, "limited"), NULL, NULL);
}

static void
search_finish (gpointer data)
{
  Search *search = data;
  const MtAnswer answers[] = {
    { "close", _ ("_Close"), ADW_RESPONSE_DEFAULT },
    { search->stops.lower.is_blocked || search->stops.upper.is_blocked ? "use" : NULL,
      _ ("_Use as Limits"), ADW_RESPONSE_SUGGESTED },
    { 0 }
  };

  /* After another edit, the answer is about an assembly that is gone. */
  if (search->scene != mt_workbench_get_revision (search->workbench))
    return;

  MtScene *limited = NULL;

  if (!search->error)
    limited = mt_edit_limit_by_contact (search->scene, search->id, &search->stops, &search->error);

  if (search->error) {
    mt_workbench_tell (search->workbench, "%s", search->error->message);
    return;
  }

  g_autofree char *heading = g_strdup_printf (
    _ ("How Far “%s” Goes"), mt_scene_get_part (search->scene, search->id)->joint.name);
  g_autofree char *body = mt_contact_limits_describe (&search->stops, search->scene, search->id);

  g_object_set_data_full (G_OBJECT (mt_question_ask (search->window, heading, body, answers,
                                                     G_CALLBACK (on_answered), search->workbench)),
                          "limited", limited, (GDestroyNotify) mt_scene_unref);
}

void
mt_find_limits (GtkWindow *window, MtWorkbench *workbench, MtActivity *activity)
{
  static const MtActivityTask task = { search_run, search_finish, search_free };
  const MtPart *part = mt_workbench_get_active (workbench);

  if (!part || !mt_part_moves (part)) {
    mt_workbench_tell (workbench, "%s", _ ("First select a part that hangs on a moving joint."));
    return;
  }

  const Search search = { window, workbench, mt_scene_ref (mt_workbench_get_revision (workbench)),
                          part->id, .error = NULL };

  mt_activity_start (activity, _ ("Moving the joint…"), &task, g_memdup2 (&search, sizeof search));
}
