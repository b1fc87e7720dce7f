/* Loads an export in MuJoCo, and compares it with the robot that it was made from. */
#pragma once

#include "formats/export/export-model.h"
#include "formats/export/output.h"

typedef struct {
  /* The largest differences of any part, in the saved pose and in some random ones. */
  double position; /* In millimetres. Centres of mass count too. */
  double angle;    /* In radians. */
  double mass;     /* As a share of the part's own. */
  double inertia;

  double slack; /* How much of that position is no fault. */

  /* Some inertia differs by more than MuJoCo's own rounding explains. */
  gboolean has_wrong_inertia;

  /* In a URDF, one does so only in its axes: MuJoCo 3 ignores the rpy of an inertial. */
  gboolean has_turned_inertia;

  /* Of an MJCF: the MtPartPair that MuJoCo finds overlapping in the saved pose. */
  GArray *overlaps;
} MtExportCheck;

/* Notes how far two frames differ. */
void mt_export_check_add_frames (MtExportCheck *check, MtTransform ours, MtTransform theirs);

/* The largest entry of a tensor, by size. */
double mt_export_check_size_of (MtTensor tensor);

/* Fails, in MuJoCo's words, if the file does not load. A small mesh stands in for each large one of
 * @output: none bears on what is compared, and MuJoCo would take minutes over its hull. */
gboolean mt_export_check_run (MtExportCheck *check, const MtExportModel *robot, const char *path,
                              const MtOutput *output, GError **error);
void mt_export_check_clear (MtExportCheck *check);

/* Whether frames agree to the touch tolerance, and masses to one part in a million. */
gboolean mt_export_check_agrees (const MtExportCheck *check);
