/* The header of a table of poses: which column sets which joint, and in what unit. */
#pragma once

#include "base/error.h"
#include "kinematics/kinematic-tree.h"

typedef enum {
  MT_COLUMN_IGNORED,
  MT_COLUMN_JOINT,
  MT_COLUMN_TIME,
} MtColumnKind;

typedef struct {
  MtColumnKind kind;
  char *title;
  guint variable;
  gboolean is_guessed; /* The end of its title has been taken for a unit. */
  gboolean is_empty;   /* In every row so far. */
  double unit;         /* What one of its numbers is in radians, millimetres or seconds; or NAN. */
} MtColumn;

typedef struct {
  char delimiter;
  GArray *columns; /* MtColumn. */
  guint n_joints;  /* How many of them set one. */
} MtPoseHeader;

typedef enum {
  MT_UNITS_ROW_NONE,
  MT_UNITS_ROW_RULER, /* Dashes, after which the units may still come. */
  MT_UNITS_ROW_TAKEN,
} MtUnitsRow;

/* Reads @row as a header, with the delimiter that gives the most joints. */
MtPoseHeader mt_pose_header_parse (const MtKinematicTree *tree, const char *row);
void mt_pose_header_clear (MtPoseHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtPoseHeader, mt_pose_header_clear)

/* If @row has units under the joints, and nothing else there, the columns take those. A comment
 * counts only if it has a cell for every column. */
MtUnitsRow mt_pose_header_take_units (MtPoseHeader *header, const MtKinematicTree *tree,
                                      const char *row);

/* Refuses a joint with two columns, and warns of other columns and of joints that have none. */
gboolean mt_pose_header_check (const MtPoseHeader *header, const MtKinematicTree *tree,
                               const char *path, guint row, MtWarnings *warnings, GError **error);
