/* An exercise is an assembly with a goal, which keeps the attempts that are made at it. Its parts
 * are only moved and joined, and so keep their names. */
#pragma once

#include "model/scene.h"

typedef enum {
  MT_JOIN_FIXED,
  MT_JOIN_TURNING,
  MT_JOIN_SLIDING,
  MT_JOIN_FREE, /* By several joints that move. */
  MT_JOIN_GEARS,
} MtJoinType;

extern const char *const mt_join_type_names[];

#define MT_JOIN_MEASURES 4

/* How two parts go together, in lengths that no pose and no symmetry of theirs changes. The second
 * is about the first part, and the third about the other. */
typedef struct {
  guint ends[2];
  MtJoinType type;
  guint n_measures;
  double measures[MT_JOIN_MEASURES];
} MtJoin;

/* Immutable once it is in a scene. */
typedef struct {
  char *task;        /* For the student; may be NULL. */
  double tolerance;  /* Of the measures. */
  GHashTable *kinds; /* Each part's, by its name. Parts of one kind stand for each other. */
  GPtrArray *places; /* The kind of part that each takes. */
  GArray *joins;     /* MtJoin, between the indices of those. */
} MtExerciseGoal;

/* In millimetres. */
#define MT_DEFAULT_GOAL_TOLERANCE 1.0

MtExerciseGoal *mt_exercise_goal_new (void);
MtExerciseGoal *mt_exercise_goal_ref (const MtExerciseGoal *goal);
void mt_exercise_goal_unref (MtExerciseGoal *goal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtExerciseGoal, mt_exercise_goal_unref)

typedef struct {
  char *when; /* In ISO 8601. */
  char *who;
  char *command;
  char *reason; /* Why it failed, or NULL. */
} MtAttempt;

/* The command of an attempt at the whole goal. */
#define MT_SUBMIT "submit"

/* A list of MtAttempt that has those of @earlier, which may be NULL. */
GPtrArray *mt_attempts_new (const GPtrArray *earlier);

/* Appends a copy, made printable. */
void mt_attempts_add (GPtrArray *attempts, MtAttempt attempt);

/* Both are NULL unless it is an exercise. */
const MtExerciseGoal *mt_scene_get_goal (const MtScene *scene);
const GPtrArray *mt_scene_get_attempts (const MtScene *scene);

/* The draft shares both. */
void mt_draft_set_exercise (MtScene *draft, const MtExerciseGoal *goal, const GPtrArray *attempts);
