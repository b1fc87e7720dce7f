/* What the pages Reach and Motion are asking about. None of it is part of the assembly. */
#pragma once

#include "kinematics/arm.h"
#include "reach/inverse.h"

typedef struct {
  MtPartId tip; /* MT_NO_PART until one is chosen. */
  MtPartId partner;
  GArray *locked;
  gboolean holds_turn; /* The tip keeps its orientation as it is moved. */

  /* The last goal that was out of reach, and the scene that came nearest to it. */
  MtVec3 goal;
  MtMiss miss;
  MtScene *missed;
} MtStudy;

void mt_study_init (MtStudy *study);
void mt_study_clear (MtStudy *study);

/* Forgets the parts that @scene does not have. */
void mt_study_keep_present (MtStudy *study, const MtScene *scene);

/* With a tip that is guessed if none is chosen; MT_NO_PART if no joint moves. It borrows from
 * @study. */
MtArmSpec mt_study_get_spec (const MtStudy *study, const MtScene *scene);

/* That arm by itself. */
MtArm *mt_study_make_arm (const MtStudy *study, const MtScene *scene, GError **error);

void mt_study_note_result (MtStudy *study, const MtScene *scene, const MtGoal *goal, MtMiss miss);

/* What is amiss with the arm's pose, a sentence to a line; NULL if nothing is. */
char *mt_study_describe (const MtStudy *study, const MtScene *scene, gboolean *is_singular);
