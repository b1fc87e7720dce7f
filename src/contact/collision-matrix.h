/* The self-collision matrix: what is known of each pair of a robot's solid parts. Thread-safe, and
 * the same on every run. */
#pragma once

#include "base/progress.h"
#include "model/part-pair.h"
#include "model/scene.h"

#define MT_MATRIX_POSES 10000U
#define MT_MAX_MATRIX_PARTS 1000U

typedef enum {
  MT_PAIR_SOMETIMES,
  MT_PAIR_ADJACENT, /* Of one link, or of two that a joint or a linkage's pin joins. */
  MT_PAIR_ALWAYS,   /* In nearly every pose of the sample. */
  MT_PAIR_NEVER,    /* Not within the margin in any pose of the sample. */
  MT_PAIR_ALLOWED,  /* By the user. */
} MtPairState;

extern const char *const mt_pair_state_names[];

typedef struct {
  MtPartPair pair;
  MtPairState state;
  double share; /* Of the poses, in which a pair that is tested collides. */
} MtMatrixEntry;

typedef struct {
  GArray *parts;   /* MtPartId, in the order of the tree. */
  GArray *entries; /* One for each pair, in rising order. */
  guint n_poses;   /* The saved one, the named ones, and random ones that could be reached. */
  double margin;
} MtCollisionMatrix;

MtCollisionMatrix *mt_collision_matrix_new (const MtScene *scene, guint n_random,
                                            const MtProgress *progress, GError **error);
void mt_collision_matrix_free (MtCollisionMatrix *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtCollisionMatrix, mt_collision_matrix_free)

/* NULL if there is none. */
MtMatrixEntry *mt_collision_matrix_find (const MtCollisionMatrix *self, MtPartPair pair);
