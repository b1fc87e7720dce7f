/* A drag in progress, for the tools that edit: it is previewed, and committed once. */
#pragma once

#include "editor/tools/tool.h"

/* Shows the result of @drag's present amounts, if they give one. Solid parts get only as far as
 * they can. */
void mt_gesture_preview (const MtTool *tool, MtDrag *drag);

/* Follows the pointer, snapping as the context and the Ctrl key say, and previews. */
void mt_gesture_follow (const MtTool *tool, MtDrag *drag, const MtPointer *pointer);

/* These end the gesture and clear *@drag. They return FALSE if that was NULL. */
gboolean mt_gesture_commit (const MtTool *tool, MtDrag **drag);
gboolean mt_gesture_cancel (const MtTool *tool, MtDrag **drag);

/* Cancels it if its parts have changed under it, as by an undo. */
void mt_gesture_refresh (const MtTool *tool, MtDrag **drag);

/* "25 mm", "30°" or "× 1.5". */
char *mt_gesture_describe_amount (const MtDrag *drag);
