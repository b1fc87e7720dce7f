/* Spells solids as the converter reads them. */
#pragma once

#include "cad/csg.h"

/* A @colour with no alpha leaves the part those of its steps. */
void mt_cad_job_add_part (GByteArray *job, const char *name, MtTransform frame, MtTransform stretch,
                          MtColour colour);

/* Of the first @count of @steps. Refuses a mesh that is too large, or has no inside to work on. */
gboolean mt_cad_job_add_solid (GByteArray *job, const GArray *steps, guint count, GError **error);

/* The same for any list that makes the same solid, within the noise of moving and saving it. */
char *mt_cad_job_digest (const GArray *steps, guint count);
