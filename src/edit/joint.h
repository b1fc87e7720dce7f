/* The edits of joints. They work as those of edit/part.h do, and none of them moves a part. */
#pragma once

#include "model/scene.h"

/* A joint as users give it. */
typedef struct {
  const char *name;
  MtPartId parent;
  MtJointType type;
  MtJointLine line; /* Its axis may have any length but zero. */
  MtSpan limits;
} MtJointSpec;

/* A new joint of @type on the part's z axis and origin. Its NULL name stands for PART_joint. */
MtJointSpec mt_joint_spec_default (const MtScene *scene, MtPartId id, MtPartId parent,
                                   MtJointType type);

/* The joint that the part hangs on. The name is borrowed from the scene. */
MtJointSpec mt_joint_spec_current (const MtScene *scene, MtPartId id);

/* Changes the type, and starts from its default limits. */
void mt_joint_spec_set_type (MtJointSpec *spec, MtJointType type);

/* Gives the part a new joint, at value 0 where it stands, in place of any that it had. */
MtScene *mt_edit_attach (const MtScene *scene, MtPartId id, MtJointSpec spec, GError **error);

/* The same for a joint of model/compound.h. The type and the limits of @spec are not used. */
MtScene *mt_edit_attach_compound (const MtScene *scene, MtPartId id, MtJointSpec spec,
                                  MtCompoundType type, GError **error);

/* Changes the part's joint. The value is kept, unless the joint stops turning or stops sliding. */
MtScene *mt_edit_joint (const MtScene *scene, MtPartId id, MtJointSpec spec, GError **error);

/* Hangs the parts @ids (MtPartId) on @parent, or with MT_NO_PART frees them. Each keeps the joint
 * that it has; a loose one gets a fixed joint. */
MtScene *mt_edit_reparent (const MtScene *scene, const GArray *ids, MtPartId parent,
                           GError **error);

/* Reverses the axis, and with it the signs of the value and the limits. */
MtScene *mt_edit_flip_joint (const MtScene *scene, MtPartId id, GError **error);

/* Makes the present value zero. The limits stay at the same places. */
MtScene *mt_edit_zero_joint (const MtScene *scene, MtPartId id, GError **error);

MtScene *mt_edit_detach (const MtScene *scene, MtPartId id, GError **error);
