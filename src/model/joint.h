/* A joint holds a part to its parent:
 * world (part) = world (parent) · origin · motion (axis, pivot, value). */
#pragma once

#include "math/box.h"

/* Names a part through renames and undo. It is not saved. */
typedef guint MtPartId;

#define MT_NO_PART ((MtPartId) 0)

typedef enum {
  MT_JOINT_FIXED,
  MT_JOINT_REVOLUTE,
  MT_JOINT_CONTINUOUS,
  MT_JOINT_PRISMATIC,
} MtJointType;

extern const char *const mt_joint_type_names[];

/* What the controller of a joint is told. */
typedef enum {
  MT_CONTROL_AUTO, /* See control.h. */
  MT_CONTROL_POSITION,
  MT_CONTROL_VELOCITY,
  MT_CONTROL_EFFORT,
  MT_CONTROL_NONE,
} MtControl;

/* See compound.h. */
typedef enum {
  MT_COMPOUND_BALL,
  MT_COMPOUND_PLANAR,
  MT_COMPOUND_FLOATING,
} MtCompoundType;

extern const char *const mt_compound_type_names[];

typedef struct {
  MtPartId leader; /* The part that hangs on the leading joint. */
  double ratio;    /* Between the two values as they are kept: radians or millimetres. */
} MtCouplingTerm;

/* Values and limits are in radians, or in millimetres for a prismatic joint. */
typedef struct {
  char *name;
  MtPartId parent;
  MtJointType type;
  MtVec3 axis;   /* In the part's frame, as typed: of any length but zero. */
  MtVec3 pivot;  /* In the part's frame. */
  MtSpan limits; /* Of a revolute or prismatic joint. */
  double effort; /* The greatest torque in N·m or force in N, or 0 if it is not known. */
  double speed;  /* The same, in a second. */

  /* What resists its motion: in N·m·s/rad or N·s/m, and in N·m or N. */
  double damping;
  double friction;

  /* The gains are in SI units at the joint, or 0 to be sized. The gear is 0 if there is none. */
  MtControl control;
  double kp;
  double kv;
  double gear;

  /* See coupling.h. The array of MtCouplingTerm is shared and never changed; NULL if it is free. */
  GArray *leaders;
  double offset;
  gboolean passive; /* A loop moves it; see loop.h. */

  GPtrArray *formulas; /* Of its origin; see measures.h. */

  guint serial; /* A joint that was made later has a higher one. */

  /* If the name, a GRefString, is not NULL, this joint ends a compound one. */
  MtCompoundType compound;
  char *compound_name;
  gboolean is_stacked; /* The parent is only a frame between two joints of one body. */

  char *foreign; /* See foreign.h. */
  char *mjcf;    /* See kept-mjcf.h. */
} MtJoint;

/* A copy that holds its own references. */
MtJoint mt_joint_copy (const MtJoint *joint);

/* Leaves it all zero. */
void mt_joint_clear (MtJoint *joint);

/* Copies @terms. With none, or NULL, the joint is free. */
void mt_joint_set_coupling (MtJoint *joint, const GArray *terms, double offset);

typedef MtPartId (*MtRenameFunc) (MtPartId id, gpointer data);

void mt_joint_rename_leaders (MtJoint *joint, MtRenameFunc rename, gpointer data);

static inline guint
mt_joint_count_leaders (const MtJoint *joint)
{
  return joint->leaders ? joint->leaders->len : 0;
}

static inline MtCouplingTerm
mt_joint_leader (const MtJoint *joint, guint index)
{
  return g_array_index (joint->leaders, MtCouplingTerm, index);
}

gboolean mt_joint_type_turns (MtJointType type);
gboolean mt_joint_type_has_limits (MtJointType type);

/* ±180° or ±100 mm. */
MtSpan mt_joint_type_default_limits (MtJointType type);

/* To and from what users type and read: degrees or millimetres. */
double mt_joint_type_to_user (MtJointType type, double value);
double mt_joint_type_from_user (MtJointType type, double value);

/* "30°" or "12 mm". */
char *mt_joint_type_format (MtJointType type, double value);

/* Its own or, if that is not known, 180° or 500 mm in a second. */
double mt_joint_get_speed (const MtJoint *joint);

/* The values that the joint can take. */
MtSpan mt_joint_range (const MtJoint *joint);

double mt_joint_clamp (const MtJoint *joint, double value);

/* Refuses a value past a limit. */
gboolean mt_joint_check_value (const MtJoint *joint, double value, GError **error);

MtTransform mt_joint_motion (const MtJoint *joint, double value);

/* A joint's axis as a line in the world. */
typedef struct {
  MtVec3 pivot;
  MtVec3 axis; /* A unit vector. */
} MtJointLine;

static inline MtJointLine
mt_joint_line_move (MtJointLine line, const MtTransform *motion)
{
  return (MtJointLine){ mt_transform_point (motion, line.pivot),
                        mt_transform_direction (motion, line.axis) };
}

typedef struct {
  MtPartId parts[2];
  MtJointLine lines[2]; /* The hinge, in each part's frame. */
} MtLoop;

/* How a joint's values read after a change: factor * value + offset. */
typedef struct {
  double factor;
  double offset;
  gboolean wraps; /* Whole turns are then taken off. */
} MtRemap;

double mt_remap_apply (MtRemap remap, double value);

/* What a ratio of 1 in degrees and millimetres is inside. */
double mt_coupling_unit (MtJointType follower, MtJointType leader);
