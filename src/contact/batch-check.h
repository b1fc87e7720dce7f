/* Checks many poses for collisions, in several threads. No result depends on their number. */
#pragma once

#include "base/progress.h"
#include "contact/collision-world.h"

#define MT_NEARLY_ALL_PERCENT 95

/* Fills the variables of up to *@count further poses, and sets *@count to how many: 0 at the end.
 * It is called from one thread at a time. */
typedef gboolean (*MtPoseSourceFunc) (gpointer source, double *variables, guint *count,
                                      GError **error);

typedef struct {
  MtCheckFlags flags;
  gboolean measure;
  guint threads; /* 0 for one to a processor. */
} MtBatchCheckOptions;

typedef struct {
  GByteArray *collides; /* A flag for each pose. */
  GArray *gaps;         /* If measured, a double for each: 0 where it collides. */
  double *first;        /* The variables of the first pose that collides, or NULL. */
} MtBatchCheck;

MtBatchCheck *mt_batch_check_run (const MtKinematicTree *tree, MtBatchCheckOptions options,
                                  MtPoseSourceFunc read, gpointer source, GError **error);
void mt_batch_check_free (MtBatchCheck *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtBatchCheck, mt_batch_check_free)

/* The pairs (MtPartPair) that collide in nearly all of many random poses, which are the same every
 * time. If cancelled, the list means nothing. */
GArray *mt_batch_check_suggest_allowed (const MtKinematicTree *tree, MtCheckFlags flags,
                                        const MtProgress *progress);
