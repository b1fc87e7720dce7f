/* The edits of sensors. They work as those of edit/part.h do. */
#pragma once

#include "model/scene.h"

/* In place of any of its name. */
MtScene *mt_edit_put_sensor (const MtScene *scene, MtPartId id, const MtSensor *sensor,
                             GError **error);

MtScene *mt_edit_remove_sensor (const MtScene *scene, MtPartId id, const char *name,
                                GError **error);
