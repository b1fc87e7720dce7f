/* From a scene to a proposal, stage by stage. */
#include "articulation/base-link.h"
#include "articulation/grouping.h"
#include "articulation/proposal-private.h"
#include "articulation/skeleton.h"
#include "base/error.h"
#include "base/threads.h"
#include "model/ids.h"

/* The shares of the time at which the survey and the grouping are done. */
#define SURVEYED 0.6
#define GROUPED 0.8

static gboolean
fail_cancelled (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("It was cancelled."));
  return FALSE;
}

static gboolean
check_touching (const MtProposal *self, GError **error)
{
  const MtSurvey *survey = self->source->survey;
  const guint count = g_hash_table_size (self->source->pieces);

  if (count == 0)
    return mt_refuse (error, _ ("No joint was found: there is no part with a shape."));
  if (count == 1 && survey->pieces->len > 1)
    return mt_refuse (error, _ ("No joint was found: all the parts are joined already. To start "
                                "again, detach them and split the links."));
  if (count == 1)
    return mt_refuse (error, _ ("No joint was found: there is only one loose part, and a joint "
                                "needs two."));

  for (guint i = 0; i < survey->interfaces->len; i++)
    if (((const MtInterface *) survey->interfaces->pdata[i])->touches)
      return TRUE;

  return mt_refuse (error, _ ("No joint was found: the loose parts do not touch. They must stand "
                              "as they are assembled."));
}

static gboolean
find_base_piece (const MtProposal *self, MtPartId base, guint *index, GError **error)
{
  const MtSurvey *survey = self->source->survey;

  *index = G_MAXUINT;
  if (base == MT_NO_PART)
    return TRUE;

  const GPtrArray *pieces = g_hash_table_lookup (
    self->source->pieces, GUINT_TO_POINTER (mt_scene_get_root (survey->scene, base)));

  if (!pieces)
    return mt_refuse (error, _ ("“%s” cannot be the base: it has no shape, or is an obstacle."),
                      mt_scene_get_part (survey->scene, base)->name);

  *index = (guint) ((const MtPiece *) pieces->pdata[0] - mt_survey_get_piece (survey, 0));
  return TRUE;
}

/* Link i is group i. */
static void
copy_skeleton (MtProposal *self, const MtGraph *graph)
{
  const MtSurvey *survey = graph->survey;
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < graph->groups->len; i++)
    mt_proposal_append_link (self);

  for (guint i = 0; i < survey->pieces->len; i++) {
    const MtPartId root = mt_survey_get_piece (survey, i)->root;

    if (g_hash_table_add (placed, GUINT_TO_POINTER (root)))
      g_array_append_val (mt_proposal_get_link (self, graph->of_piece[i]->index)->parts, root);
  }

  for (guint i = 0; i < graph->groups->len; i++) {
    const MtGroup *group = graph->groups->pdata[i];
    g_autoptr (GPtrArray) joints = mt_group_list_joints (group);

    for (guint k = 0; k < joints->len; k++)
      if (mt_bond_get_other (joints->pdata[k], group)->index > i)
        mt_proposal_append_joint (self, i, mt_bond_get_other (joints->pdata[k], group)->index);
  }
}

typedef struct {
  MtProposal *proposal;
  const MtGraph *graph;
} Work;

static gboolean
is_wheel (const Work *work, guint link)
{
  const MtProposal *self = work->proposal;
  const MtPartId part = g_array_index (mt_proposal_get_link (self, link)->parts, MtPartId, 0);
  const GPtrArray *pieces = g_hash_table_lookup (self->source->pieces, GUINT_TO_POINTER (part));
  const MtPiece *piece = pieces->pdata[0];

  return piece->is_repeated &&
         mt_group_is_disc (
           work->graph->of_piece[piece - mt_survey_get_piece (work->graph->survey, 0)]);
}

static void
complete_joints (MtShares *shares, gpointer data)
{
  const Work *work = data;

  for (gsize from, to; mt_shares_take (shares, &from, &to);) {
    MtProposedJoint *joint = mt_proposal_get_joint (work->proposal, (guint) from);

    mt_proposal_find_candidates (work->proposal, joint);

    MtJointCandidate *best = &g_array_index (joint->candidates, MtJointCandidate, 0);

    if (best->type == MT_JOINT_REVOLUTE && is_wheel (work, joint->child))
      best->type = MT_JOINT_CONTINUOUS;
    mt_proposal_find_limits (work->proposal, joint);
  }
}

static gboolean
build (MtProposal *self, guint base, const MtProgress *progress, GError **error)
{
  const MtProgress stages[] = { mt_progress_stage (progress, SURVEYED, GROUPED),
                                mt_progress_stage (progress, GROUPED, 1) };
  g_autoptr (MtGraph) graph = mt_graph_new (self->source->survey);

  if (!mt_graph_group (graph, base, &stages[0]) ||
      !mt_graph_find_skeleton (graph, base, stages[0].cancellable))
    return fail_cancelled (error);

  const MtGroup *guess = mt_graph_guess_base (graph);

  if (!guess)
    return mt_refuse (error, _ ("No joint was found: the parts that touch hold each other fast, or "
                                "show no axis."));

  const MtGroup *root = base != G_MAXUINT ? graph->of_piece[base] : guess;

  copy_skeleton (self, graph);
  mt_proposal_arrange (self, root->index);
  self->n_loops = mt_graph_count_loops (graph);
  self->is_mobile = mt_group_is_mobile (root);

  if (self->joints->len == 0)
    return mt_refuse (error, _ ("No joint was found on the base: it does not touch the parts that "
                                "move."));

  return mt_threads_share (0, self->joints->len, 1, complete_joints, &(Work){ self, graph },
                           &stages[1]) ||
         fail_cancelled (error);
}

MtProposal *
mt_proposal_find (const MtScene *scene, MtPartId base, const MtProgress *progress, GError **error)
{
  const MtProgress stage = mt_progress_stage (progress, 0, SURVEYED);
  MtSurvey *survey = mt_survey_new (scene, &stage);
  guint index = 0;

  if (!survey) {
    fail_cancelled (error);
    return NULL;
  }

  g_autoptr (MtProposal) self = mt_proposal_new (survey);

  if (!check_touching (self, error) || !find_base_piece (self, base, &index, error) ||
      !build (self, index, progress, error))
    return NULL;

  return g_steal_pointer (&self);
}
