/* Brings two slots together, and joins their parts. */
#pragma once

#include "mating/fit.h"

/* From where the part would be seated. All zero leaves it there. */
typedef struct {
  gboolean flip; /* The other way round. */
  double angle;  /* About the axis of the slot that stays. */
  double offset; /* Along it: out of a hole or off a face where there is a way out. */
} MtMateOptions;

typedef struct {
  MtTransform frame; /* Of the part that moves. */
  MtJointType type;
  MtPartId overlap[2]; /* A part that moves and any that it then overlaps, or MT_NO_PART. */
} MtMatePlace;

/* Of the two ways round, it takes the one that goes in further, and else the nearer. Thread-safe.
 */
MtMatePlace mt_mate_place (const MtScene *scene, const MtFit *fit, MtMateOptions options);

/* Works as the edits of edit/part.h do. The moved part takes its whole tree along, becomes the root
 * of that, and is attached: by a turning joint if the fit is round and loose. Both slots are taken.
 */
MtScene *mt_edit_mate (const MtScene *scene, const MtFit *fit, const MtMatePlace *place,
                       GError **error);

/* Only that last step, for parts that stand and hang as they should. Of a pattern it needs no
 * slots. */
MtScene *mt_edit_take_slots (const MtScene *scene, MtFit fit, GError **error);

/* A warning that names the parts that overlap, translated; or NULL if none do. */
char *mt_mate_describe_overlap (const MtScene *scene, const MtMatePlace *place);

/* "loose fit, 0.2 mm of clearance", translated. */
char *mt_fit_describe (const MtFit *fit);
