/* Gives each body of an export model a mass that simulators can take. */
#pragma once

#include "formats/export/export-types.h"

void mt_export_model_weigh (MtExportModel *robot);

/* A sentence on what the body's mass lacks and what is done about it, or NULL. */
char *mt_export_model_describe_lack (const MtExportBody *body);
