#include "editor/jobs/articulating.h"

#include "editor/jobs/slow-edit.h"
#include "editor/panels/words.h"
#include "editor/widgets/activity.h"
#include "ops/record-proposal.h"

typedef struct {
  GtkWidget *widget;
  MtWorkbench *workbench;
  MtScene *scene; /* NULL if there is no need to search. */
  MtProposal *proposal;
  GError *error;
} Search;

typedef struct {
  MtWorkbench *workbench;
  guint serial;
  MtCorrection correction;
  GArray *parts;
  MtProposal *proposal;
} Change;

static void
search_free (gpointer data)
{
  Search *search = data;

  g_clear_pointer (&search->scene, mt_scene_unref);
  g_clear_pointer (&search->proposal, mt_proposal_free);
  g_clear_error (&search->error);
  g_free (search);
}

static void
begin_search (gpointer data)
{
  Search *search = data;
  const MtScene *scene = mt_workbench_get_revision (search->workbench);

  if (scene != mt_workbench_get_review (search->workbench)->scene)
    search->scene = mt_scene_ref (scene);
}

static void
run_search (gpointer data, const MtProgress *progress)
{
  Search *search = data;

  if (search->scene)
    search->proposal = mt_proposal_find (search->scene, MT_NO_PART, progress, &search->error);
}

static void
finish_search (gpointer data)
{
  Search *search = data;
  MtWorkbench *workbench = search->workbench;
  MtReview *review = mt_workbench_get_review (workbench);

  if (search->error) {
    mt_workbench_tell (workbench, "%s", search->error->message);
    return;
  }

  if (search->proposal)
    mt_review_start (review, search->scene, g_steal_pointer (&search->proposal));

  /* The user may have edited the assembly in the meantime. */
  if (review->scene != mt_workbench_get_revision (workbench)) {
    mt_articulating_find (search->widget, workbench);
    return;
  }

  mt_workbench_select (workbench, MT_NO_PART);
  gtk_widget_activate_action (search->widget, "win.start", "s", "review");
}

void
mt_articulating_find (gpointer widget, MtWorkbench *workbench)
{
  static const MtActivityTask task = { run_search, finish_search, search_free, begin_search };
  const Search search = { .widget = widget, .workbench = workbench };

  mt_activity_start (widget, _ ("Finding joints…"), &task, g_memdup2 (&search, sizeof search));
}

static void
change_free (gpointer data)
{
  Change *change = data;

  mt_workbench_get_review (change->workbench)->is_busy = FALSE;
  mt_workbench_notify (change->workbench);
  g_object_unref (change->workbench);
  g_array_unref (change->parts);
  g_clear_pointer (&change->proposal, mt_proposal_free);
  g_free (change);
}

static void
run_change (gpointer data, const MtProgress *progress)
{
  const Change *change = data;
  const MtCorrection *correction = &change->correction;

  switch (correction->kind) {
  case MT_CORRECT_REJECT:
    mt_proposal_reject_joint (change->proposal, correction->link - 1);
    break;
  case MT_CORRECT_NEXT_AXIS:
    mt_proposal_next_axis (change->proposal, correction->link - 1);
    break;
  case MT_CORRECT_BASE:
    mt_proposal_set_base (change->proposal, correction->link);
    break;
  case MT_CORRECT_MOVE:
    mt_proposal_move_parts (change->proposal, change->parts, correction->link);
    break;
  case MT_CORRECT_SPLIT:
    mt_proposal_split_link (change->proposal, change->parts);
    break;
  default:
    mt_proposal_add_joint (change->proposal, correction->link, correction->other, correction->line,
                           MT_JOINT_REVOLUTE);
  }
}

static void
finish_change (gpointer data)
{
  Change *change = data;
  MtReview *review = mt_workbench_get_review (change->workbench);

  if (change->serial != review->serial)
    return;

  mt_review_advance (review, g_steal_pointer (&change->proposal));
  mt_workbench_select (change->workbench, MT_NO_PART);
}

void
mt_articulating_correct (gpointer widget, MtWorkbench *workbench, MtCorrection correction)
{
  static const MtActivityTask task = { run_change, finish_change, change_free, NULL };
  MtReview *review = mt_workbench_get_review (workbench);

  if (review->is_busy)
    return;

  const Change change = { g_object_ref (workbench), review->serial, correction,
                          g_array_copy ((GArray *) mt_workbench_get_selection (workbench)),
                          mt_proposal_copy (mt_review_get_proposal (review)) };

  review->is_busy = TRUE;
  mt_workbench_notify (workbench);
  mt_activity_start (widget, _ ("Finding limits…"), &task, g_memdup2 (&change, sizeof change));
}

static void
show_accepted (gpointer widget, MtWorkbench *workbench, MtRun *run)
{
  const MtProposal *proposal = mt_review_get_proposal (mt_workbench_get_review (workbench));
  g_autofree char *summary = proposal ? mt_words_proposal (proposal) : NULL;

  run->label = N_ ("Find Joints");
  if (!mt_workbench_commit (workbench, run, NULL))
    return;

  mt_workbench_select (workbench, MT_NO_PART);
  gtk_widget_activate_action (widget, "win.page", "s", "joints");
  if (summary)
    mt_workbench_tell_with_undo (workbench, "%s", summary);
}

void
mt_articulating_accept (gpointer widget, MtWorkbench *workbench)
{
  const MtReview *review = mt_workbench_get_review (workbench);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_record_proposal (script, review->scene, mt_review_get_proposal (review));
  mt_slow_edit_start (widget, workbench, _ ("Making links…"), mt_run_new (script, 0),
                      show_accepted);
}
