/* Ball, planar and floating joints. Each is one joint to the user, and in the model a chain of
 * simple ones, its steps, with plain frames between them. The last step has the type and the name
 * of the whole. Once the steps are edited apart, they are joints like any others. */
#pragma once

#include "model/scene.h"

/* The steps take so many serial numbers, from that of the whole. */
#define MT_MOST_STEPS 6

/* How far a slide with no limits goes each way, in millimetres. */
#define MT_FREE_TRAVEL 5000

typedef struct {
  guint count;                        /* 0 if there is none. */
  const MtPart *steps[MT_MOST_STEPS]; /* The parts that hang on them, from the parent outward. */
} MtCompound;

/* Spreads the part's joint over a chain. A planar one slides square to the joint's axis. */
void mt_draft_unfold (MtScene *draft, MtPart *part, MtCompoundType type);

/* The one that @part hangs on. */
MtCompound mt_scene_get_compound (const MtScene *scene, const MtPart *part);

/* The one of that name. */
MtCompound mt_scene_find_compound (const MtScene *scene, const char *name);

/* Whether the part has nothing of its own, hangs on a joint that moves, and carries just one other.
 */
gboolean mt_scene_is_between_joints (const MtScene *scene, const MtPart *part);

/* The set of the parts that are only frames within a compound joint. */
GHashTable *mt_scene_list_compound_frames (const MtScene *scene);
