/* What the pages Reach and Motion are asking about. None of it is part of the assembly. */
#pragma once

#include "dynamics/inverse-dynamics.h"
#include "kinematics/joint-group.h"
#include "reach/ik.h"

typedef struct {
  MtPartId tip; /* MT_NO_PART until one is chosen. */
  MtPartId partner;
  GArray *locked;
  gboolean holds_turn; /* The tip keeps its orientation as it is moved. */
  double payload;      /* At the tip, in kilograms. */
  double plays_from;   /* The time from which the timeline is to be played next; or NAN. */

  /* The last goal that was out of reach, and the scene that came nearest to it. */
  MtGoal goal;
  MtMiss miss;
  MtScene *missed;
} MtAnalysisState;

void mt_analysis_state_init (MtAnalysisState *analysis);
void mt_analysis_state_clear (MtAnalysisState *analysis);

/* Forgets the parts that @scene does not have. */
void mt_analysis_state_keep_present (MtAnalysisState *analysis, const MtScene *scene);

/* With a tip that is guessed if none is chosen; MT_NO_PART if no joint moves. It borrows from
 * @analysis. */
MtJointGroupSpec mt_analysis_state_get_spec (const MtAnalysisState *analysis, const MtScene *scene);

/* That arm by itself. */
MtJointGroup *mt_analysis_state_make_arm (const MtAnalysisState *analysis, const MtScene *scene,
                                          GError **error);

/* Where the tip of @arm is. Its rotation counts if that is to be kept, or if the arm has a wrist.
 */
MtGoal mt_analysis_state_get_present_goal (const MtAnalysisState *analysis,
                                           const MtJointGroup *arm);

MtPayload mt_analysis_state_get_payload (const MtAnalysisState *analysis, const MtScene *scene);

void mt_analysis_state_note_result (MtAnalysisState *analysis, const MtScene *scene,
                                    const MtGoal *goal, MtMiss miss);

/* What is amiss with the arm's pose, a sentence to a line; NULL if nothing is. */
char *mt_analysis_state_describe (const MtAnalysisState *analysis, const MtScene *scene,
                                  gboolean *is_singular);
