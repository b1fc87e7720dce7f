/* Makes an arm from a Denavit-Hartenberg table. It works as the edits of edit/part.h do. */
#pragma once

#include "kinematics/dh.h"

#define MT_MAX_DH_ROWS 100U

typedef struct {
  MtDhRow row; /* With no part. */
  MtJointType type;
  MtSpan limits;
} MtDhJoint;

/* Adds a fixed base at the origin, a link for each of @joints (MtDhJoint) whose frame is that
 * row's, and the plain frame "tip". The links' shapes are made up, so they are allowed to overlap
 * each other. Names that are taken get a number. */
MtScene *mt_edit_add_dh_arm (const MtScene *scene, const GArray *joints, gboolean is_modified,
                             GError **error);
