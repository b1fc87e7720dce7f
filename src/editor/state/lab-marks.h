/* Between a lab's presence, which names parts, and a view's marks on them. */
#pragma once

#include "render/view.h"
#include "share/lab-view.h"

/* Has @presence hold the parts that @preview shows elsewhere than @revision has them. */
void mt_presence_hold_moved (MtPresence *presence, const MtScene *preview, const MtScene *revision);

/* Marks the parts of @scene that the others select or hold. If @scene @lags behind the lab's, as
 * during a drag, those that have moved there are seen where they are now. */
void mt_lab_marks_fill (GHashTable *marks, const MtLabView *view, const MtScene *scene,
                        gboolean lags);
