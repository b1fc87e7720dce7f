/* What the checks of the formats share. */
#pragma once

#include "export/findings.h"
#include "formats/export/export-types.h"

typedef gboolean (*MtBodyTest) (const MtExportModel *robot, const MtExportBody *body);

/* One finding for all the joints that pass @test, if any does. @format takes their names. */
void mt_findings_list_joints (GArray *findings, const MtExportModel *robot, MtBodyTest test,
                              MtFinding finding, const char *format);

/* What a format may have no place for. */
typedef enum {
  MT_HOLDS_FLOOR = 1 << 0,
  MT_HOLDS_ALLOWED = 1 << 1,
  MT_HOLDS_POSES = 1 << 2,
  MT_HOLDS_FRICTION = 1 << 3,
  MT_HOLDS_GAINS = 1 << 4,
} MtHolds;

/* One finding for all that the robot has, and that the format of that @name does not hold. */
void mt_findings_list_unheld (GArray *findings, const MtExportModel *robot, const char *name,
                              MtHolds holds);

/* A finding with that @text, if the robot keeps elements of a URDF. */
void mt_findings_note_foreign (GArray *findings, const MtExportModel *robot, const char *text);
