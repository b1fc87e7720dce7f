/* Lets pairs of parts overlap, or has them tested again. */
#pragma once

#include "model/scene.h"

/* Works as the edits of edit/part.h do. @pairs holds MtPartPair. */
MtScene *mt_edit_allow (const MtScene *scene, const GArray *pairs, gboolean allowed,
                        GError **error);
