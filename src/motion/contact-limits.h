/* How far a joint moves before something is in the way, its own parent included. Pairs that the
 * scene allows do not count, nor do those that overlap at the start. Thread-safe. */
#pragma once

#include "base/progress.h"
#include "model/scene.h"

typedef struct {
  double value;
  gboolean is_blocked;
  MtPartId moving;  /* The part that runs into… */
  MtPartId blocker; /* …this one, or with MT_NO_PART the floor. */
} MtContactLimit;

typedef struct {
  MtContactLimit lower;
  MtContactLimit upper;
  GArray *skipped; /* MtPartPair: those that overlap at the start. */
} MtContactLimits;

/* On the way from the present value to @target, for a joint that can be set. A linkage also stops,
 * unblocked, at the end of its travel. */
MtContactLimit mt_contact_limit_find (const MtScene *scene, MtPartId id, double target);

/* Both ways, to the joint's limits. One without limits is tried for a whole turn each way, and gets
 * half a turn if nothing is met. If cancelled, the result means nothing. */
gboolean mt_contact_limits_find (const MtScene *scene, MtPartId id, MtContactLimits *stops,
                                 const MtProgress *progress, GError **error);
void mt_contact_limits_clear (MtContactLimits *stops);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtContactLimits, mt_contact_limits_clear)

/* A line for each way, translated. */
char *mt_contact_limits_describe (const MtContactLimits *stops, const MtScene *scene, MtPartId id);

/* Works as the edits of edit/part.h do: the stops become the joint's limits. */
MtScene *mt_edit_limit_by_contact (const MtScene *scene, MtPartId id, const MtContactLimits *stops,
                                   GError **error);
