#include "editor/state/analysis-state.h"

#include "base/error.h"
#include "model/ids.h"

void
mt_analysis_state_init (MtAnalysisState *analysis)
{
  *analysis = (MtAnalysisState){ .locked = mt_ids_new (), .plays_from = NAN };
}

void
mt_analysis_state_clear (MtAnalysisState *analysis)
{
  g_clear_pointer (&analysis->locked, g_array_unref);
  g_clear_pointer (&analysis->missed, mt_scene_unref);
}

void
mt_analysis_state_keep_present (MtAnalysisState *analysis, const MtScene *scene)
{
  analysis->tip = mt_scene_get_part (scene, analysis->tip) ? analysis->tip : MT_NO_PART;
  analysis->partner = mt_scene_get_part (scene, analysis->partner) ? analysis->partner : MT_NO_PART;
  mt_ids_keep_present (analysis->locked, scene);
}

MtJointGroupSpec
mt_analysis_state_get_spec (const MtAnalysisState *analysis, const MtScene *scene)
{
  return (MtJointGroupSpec){ analysis->tip != MT_NO_PART ? analysis->tip
                                                         : mt_joint_group_guess_tip (scene),
                             analysis->locked, analysis->partner };
}

MtJointGroup *
mt_analysis_state_make_arm (const MtAnalysisState *analysis, const MtScene *scene, GError **error)
{
  const MtJointGroupSpec spec = { .tip = mt_analysis_state_get_spec (analysis, scene).tip,
                                  .locked = analysis->locked };

  if (spec.tip != MT_NO_PART)
    return mt_joint_group_new (scene, spec, error);

  mt_refuse (error, _ ("No joint moves yet."));
  return NULL;
}

MtGoal
mt_analysis_state_get_present_goal (const MtAnalysisState *analysis, const MtJointGroup *arm)
{
  return (MtGoal){ analysis->holds_turn || arm->n_joints > 3 ? MT_AIM_FRAME : MT_AIM_POSITION,
                   mt_scene_get_frame (arm->tree->scene, arm->tip) };
}

MtPayload
mt_analysis_state_get_payload (const MtAnalysisState *analysis, const MtScene *scene)
{
  return (MtPayload){ analysis->payload, mt_analysis_state_get_spec (analysis, scene).tip };
}

void
mt_analysis_state_note_result (MtAnalysisState *analysis, const MtScene *scene, const MtGoal *goal,
                               MtMiss miss)
{
  g_clear_pointer (&analysis->missed, mt_scene_unref);
  analysis->missed = mt_miss_is_reached (miss) ? NULL : mt_scene_ref (scene);
  analysis->goal = *goal;
  analysis->miss = miss;
}

char *
mt_analysis_state_describe (const MtAnalysisState *analysis, const MtScene *scene,
                            gboolean *is_singular)
{
  g_autoptr (MtJointGroup) arm = mt_analysis_state_make_arm (analysis, scene, NULL);
  g_autoptr (MtRobotState) state = arm ? mt_robot_state_new (arm) : NULL;
  g_autofree char *miss = analysis->missed == scene ? mt_miss_describe (analysis->miss) : NULL;

  *is_singular = state && mt_robot_state_is_singular (state, arm->saved, analysis->holds_turn);

  return *is_singular
           ? g_strjoin (
               "\n",
               _ ("The pose is singular, or nearly: there is a way in which the tip cannot move."),
               miss, NULL)
           : g_steal_pointer (&miss);
}
