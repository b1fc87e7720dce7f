#include "editor/study.h"

#include "base/error.h"
#include "model/ids.h"

void
mt_study_init (MtStudy *study)
{
  *study = (MtStudy){ .locked = mt_ids_new () };
}

void
mt_study_clear (MtStudy *study)
{
  g_clear_pointer (&study->locked, g_array_unref);
  g_clear_pointer (&study->missed, mt_scene_unref);
}

void
mt_study_keep_present (MtStudy *study, const MtScene *scene)
{
  study->tip = mt_scene_get_part (scene, study->tip) ? study->tip : MT_NO_PART;
  study->partner = mt_scene_get_part (scene, study->partner) ? study->partner : MT_NO_PART;
  mt_ids_keep_present (study->locked, scene);
}

MtArmSpec
mt_study_get_spec (const MtStudy *study, const MtScene *scene)
{
  return (MtArmSpec){ study->tip != MT_NO_PART ? study->tip : mt_arm_guess_tip (scene),
                      study->locked, study->partner };
}

MtArm *
mt_study_make_arm (const MtStudy *study, const MtScene *scene, GError **error)
{
  const MtArmSpec spec = { .tip = mt_study_get_spec (study, scene).tip, .locked = study->locked };

  if (spec.tip != MT_NO_PART)
    return mt_arm_new (scene, spec, error);

  mt_refuse (error, _ ("No joint moves yet."));
  return NULL;
}

void
mt_study_note_result (MtStudy *study, const MtScene *scene, const MtGoal *goal, MtMiss miss)
{
  g_clear_pointer (&study->missed, mt_scene_unref);
  study->missed = mt_miss_is_reached (miss) ? NULL : mt_scene_ref (scene);
  study->goal = goal->frame.origin;
  study->miss = miss;
}

char *
mt_study_describe (const MtStudy *study, const MtScene *scene, gboolean *is_singular)
{
  g_autoptr (MtArm) arm = mt_study_make_arm (study, scene, NULL);
  g_autoptr (MtPoser) poser = arm ? mt_poser_new (arm) : NULL;
  g_autofree char *miss = study->missed == scene ? mt_miss_describe (study->miss) : NULL;

  *is_singular = poser && mt_poser_is_singular (poser, arm->saved, study->holds_turn);

  return *is_singular
           ? g_strjoin (
               "\n",
               _ ("The pose is singular, or nearly: there is a way in which the tip cannot move."),
               miss, NULL)
           : g_steal_pointer (&miss);
}
