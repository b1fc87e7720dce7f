/* An exercise is an assembly with a goal, which keeps the attempts that are made at it. Its parts
 * are only moved and joined, and so keep their names. */
#pragma once

#include "model/goal.h"
#include "model/scene.h"

/* Both are NULL unless it is an exercise. */
const MtExerciseGoal *mt_scene_get_goal (const MtScene *scene);
const GPtrArray *mt_scene_get_attempts (const MtScene *scene);

/* The draft shares both. */
void mt_draft_set_exercise (MtScene *draft, const MtExerciseGoal *goal, const GPtrArray *attempts);
