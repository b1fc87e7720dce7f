/* Where a place on a part has gone, now that its files have been revised. */
#pragma once

#include "geometry/signature.h"
#include "model/slot.h"

/* What has become of one of a part's mesh shapes. Signatures, motion and meshes are in the raw
 * coordinates of its file. */
typedef struct {
  MtTransform to_part;
  MtSignature before;
  MtSignature after;
  MtTransform motion;
  const MtMesh *old_mesh; /* NULL unless it is still at hand. */
  const MtMesh *mesh;
  gboolean is_body; /* One of several in the revised file. */

  /* For @mesh alone. It differs from @to_part once edit/posing.h has taken a motion back. */
  MtTransform mesh_to_part;
} MtShapeChange;

/* In rising order of trust. */
typedef enum {
  MT_DRIFT_LOST,    /* The feature that it was on is gone. */
  MT_DRIFT_NEARBY,  /* It goes along with the nearest body. */
  MT_DRIFT_GUESSED, /* A round feature is about where it should be. */
  MT_DRIFT_FOUND,   /* Its feature was found again. */
  MT_DRIFT_RIGID,   /* The whole part has moved as one, if at all. */
} MtDriftEvidence;

typedef struct {
  MtTransform motion; /* Rigid, in the part's frame. */
  MtDriftEvidence evidence;
  double length; /* That which the slot has now, if one was given. */
} MtDrift;

/* @changes has an MtShapeChange for each mesh shape of the part, or is NULL if none has changed.
 * The @slot and the @line are in the part's frame as they were. A slot that has grown longer keeps
 * the end that faces @seat. */
MtDrift mt_drift_of_slot (const GArray *changes, const MtSlot *slot, MtVec3 seat);
MtDrift mt_drift_of_line (const GArray *changes, MtJointLine line);

/* @motion as it is in the coordinates that the affine @map leads to. */
MtTransform mt_drift_express (MtTransform motion, MtTransform map);
