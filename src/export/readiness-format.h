/* The findings about what a format cannot hold, or holds only with a change. */
#pragma once

#include "formats/export/export-types.h"

void mt_findings_check_urdf (GArray *findings, const MtExportModel *robot);
void mt_findings_check_mjcf (GArray *findings, const MtExportModel *robot);
void mt_findings_check_package (GArray *findings, const MtExportModel *robot);
void mt_findings_check_moveit (GArray *findings, const MtExportModel *robot);
void mt_findings_check_sdf (GArray *findings, const MtExportModel *robot);
void mt_findings_check_usd (GArray *findings, const MtExportModel *robot);

/* For a format that holds only what is seen. */
void mt_findings_check_posed (GArray *findings, const MtExportModel *robot);
