/* A timeline as a table of poses with a column "time". Without one, the rows are a second apart. */
#pragma once

#include "base/error.h"
#include "model/scene.h"
#include "model/timeline.h"

/* Refuses a table with no pose, or whose times fall. */
MtTimeline *mt_timeline_load (const char *path, const MtScene *scene, MtWarnings *warnings,
                              GError **error);

GBytes *mt_timeline_to_csv (const MtTimeline *timeline, const MtScene *scene);
