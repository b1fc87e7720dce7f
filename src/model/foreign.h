/* What a URDF said beyond what the model holds. A scene, a part, a joint and a shape each keep
 * theirs as a GRefString of XML, or NULL: a list of elements and comments, for an export to put
 * back. The edits keep the names and the joint positions in it true. */
#pragma once

#include "model/foreign-text.h"
#include "model/scene.h"

typedef enum {
  MT_NAME_OF_PART,
  MT_NAME_OF_JOINT,
} MtNameKind;

/* The name of the link or joint that an element of the robot's list is about, or NULL. */
const char *mt_foreign_get_subject (const xmlNode *element);

/* In the robot's list @root. A <gazebo> that could mean either is about the link, so a joint that
 * @shares_name with one leaves it. */
void mt_foreign_rename (xmlNode *root, MtNameKind kind, const char *name, const char *new_name,
                        gboolean shares_name);

/* A pair of numbers that bound a joint's position, speed or effort, in URDF's units. */
typedef enum {
  MT_BOUNDS_POSITION,
  MT_BOUNDS_SPEED,
  MT_BOUNDS_EFFORT,
  MT_BOUNDS_START, /* The position that it starts at, as both ends. */
} MtBoundsKind;

/* Changes @bounds. Either end is NAN if it is not given, or is to go. */
typedef void (*MtBoundsFunc) (MtBoundsKind kind, MtSpan *bounds, gconstpointer data);

/* Calls @func on the soft limits in a joint's list @own, and on each range and start that
 * ros2_control gives the joint @name in the robot's list @root. */
void mt_foreign_map_bounds (xmlNode *own, xmlNode *root, const char *name, MtBoundsFunc func,
                            gconstpointer data);

/* Moves the damping and the friction of a kept <dynamics> into the joint. */
void mt_joint_adopt_dynamics (MtJoint *joint);

/* Moves the type and the name of a kept planar or floating <joint> into the joint. */
void mt_joint_adopt_compound (MtJoint *joint);

/* Gazebo's <sensor> of that @name in the robot's list @root, on the @link or on its @joint, which
 * may be NULL; or NULL. */
xmlNode *mt_foreign_find_sensor (xmlNode *root, const char *link, const char *joint,
                                 const char *name);
void mt_draft_forget_foreign_sensor (MtScene *draft, const MtPart *part, const char *name);

/* For drafts, before the part or its joint is changed. */
void mt_draft_rename_in_foreign (MtScene *draft, MtNameKind kind, const char *name,
                                 const char *new_name);
void mt_draft_remap_foreign (MtScene *draft, MtPartId id, MtRemap remap);
