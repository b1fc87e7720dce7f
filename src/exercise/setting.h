/* Sets an exercise: an assembly becomes the goal, and its parts are laid out loose. */
#pragma once

#include "base/error.h"
#include "model/exercise.h"

typedef struct {
  const char *task; /* May be NULL. */
  double tolerance;

  /* The parts whose names begin with one of these are of one kind. So are any of the same shape.
   * NULL-terminated, or NULL. */
  const char *const *kinds;

  guint n_decoys;       /* Copies in wrong sizes, besides the parts that are loose already. */
  MtWarnings *warnings; /* May be NULL. */
} MtExerciseOptions;

/* Works as the edits of edit/part.h do. */
MtScene *mt_exercise_set (const MtScene *solved, MtExerciseOptions options, GError **error);

/* The exercise for someone else to do: if there have been attempts, its parts lie loose again. */
MtScene *mt_exercise_start_over (const MtScene *exercise, GError **error);
