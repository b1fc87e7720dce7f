/* A differential drive, as measured from a robot's wheels. */
#pragma once

#include "formats/export/export-types.h"

typedef struct {
  const MtExportBody *base; /* NULL if the robot has no such drive. */

  /* Of the left side, and then of the right: the MtExportBody of the wheels, and 1 if they roll
   * forward as their values rise, or else -1. */
  GPtrArray *wheels[2];
  int senses[2];

  double radius; /* In metres. */
  double track;
  gboolean is_along_x; /* Forward is the x of its base, as ROS has it. */
} MtDifferentialDrive;

/* It has one if all wheels that take a velocity hang on the base, with parallel axles and one size,
 * and as many lie on either side. */
MtDifferentialDrive mt_differential_drive_measure (const MtExportModel *robot);
void mt_differential_drive_clear (MtDifferentialDrive *drive);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtDifferentialDrive, mt_differential_drive_clear)

gboolean mt_differential_drive_has (const MtDifferentialDrive *drive, const MtExportBody *body);
