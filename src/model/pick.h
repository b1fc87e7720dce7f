/* What a ray through the scene meets first. */
#pragma once

#include "model/slot.h"

typedef struct {
  MtPartId part; /* MT_NO_PART if the ray met nothing. */
  guint face;    /* Of the mesh that is shown of the part. */
  MtVec3 point;
  MtVec3 normal; /* On the side that the ray came from. */
  double distance;
  MtRay ray; /* That of a click, whatever it met. Otherwise it is zero. */
} MtPick;

/* Passes through the parts in @skipped (MtPartId), which may be NULL. */
MtPick mt_pick (const MtScene *scene, MtRay ray, const GArray *skipped);

/* As if holes had lids: the mouth of one that @ray goes through on its way to @behind, which is
 * what mt_pick () gave. That stands if it lies in the hole, or is small enough to pass through. The
 * first call for a mesh takes a while. Thread-safe. */
MtPick mt_pick_mouth (const MtScene *scene, MtRay ray, const GArray *skipped, MtPick behind);

/* How far along @ray the box of what is shown of a part begins, or INFINITY. */
double mt_pick_box (const MtScene *scene, MtPartId id, MtRay ray);

/* What a click on the picked surface means for a joint: the axis of a bore or a shaft, or else the
 * middle of a flat face and its normal. */
MtJointLine mt_pick_joint_line (const MtScene *scene, const MtPick *pick);

/* The hole, shaft or flat face that was picked, in the world. FALSE if the surface is none of
 * these. The first call for a mesh takes a while. Thread-safe. */
gboolean mt_pick_slot (const MtScene *scene, const MtPick *pick, MtSlot *slot);

/* On a hole or a shaft, the middle of its nearer end. Elsewhere the nearest corner of the picked
 * triangle within @reach, or else the picked point itself. */
MtVec3 mt_pick_snap (const MtScene *scene, const MtPick *pick, double reach);

/* What mt_pick_snap () lands on, such as "corner", translated. */
const char *mt_pick_describe_snap (const MtScene *scene, const MtPick *pick, double reach);
