/* How far an exercise has got. Thread-safe. */
#pragma once

#include "model/exercise.h"

typedef struct {
  guint n_made; /* Of the goal's joins. */
  guint n_joins;
  char *reason; /* The first thing that is wrong, translated; NULL if the goal is reached. */
} MtScore;

MtScore mt_exercise_judge (const MtScene *scene);

void mt_score_clear (MtScore *score);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtScore, mt_score_clear)
