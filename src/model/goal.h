/* The goal of an exercise, and the attempts at it. */
#pragma once

#include <glib.h>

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
