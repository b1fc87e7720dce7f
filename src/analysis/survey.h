/* Checks many poses for collisions, in several threads. No result depends on their number. */
#pragma once

#include "analysis/checker.h"
#include "base/progress.h"

/* Fills the settings of up to *@count further poses, and sets *@count to how many: 0 at the end.
 * It is called from one thread at a time. */
typedef gboolean (*MtPoseSourceFunc) (gpointer source, double *settings, guint *count,
                                      GError **error);

typedef struct {
  MtCheckFlags flags;
  gboolean measure;
  guint threads; /* 0 for one to a processor. */
} MtSurveyOptions;

typedef struct {
  GByteArray *collides; /* A flag for each pose. */
  GArray *gaps;         /* If measured, a double for each: 0 where it collides. */
  double *first;        /* The settings of the first pose that collides, or NULL. */
} MtSurvey;

MtSurvey *mt_survey_poses (const MtRig *rig, MtSurveyOptions options, MtPoseSourceFunc read,
                           gpointer source, GError **error);
void mt_survey_free (MtSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtSurvey, mt_survey_free)

/* The pairs (MtPartPair) that collide in nearly all of many random poses, which are the same every
 * time. If cancelled, the list means nothing. */
GArray *mt_survey_suggest_allowed (const MtRig *rig, MtCheckFlags flags,
                                   const MtProgress *progress);
