/* Lights up the hole, shaft or face under the pointer, which it finds in the background. */
#pragma once

#include "editor/tools/tool.h"

typedef struct MtHoverHighlight MtHoverHighlight;

/* It borrows @tool. */
MtHoverHighlight *mt_hover_highlight_new (const MtTool *tool);
void mt_hover_highlight_free (MtHoverHighlight *self);

void mt_hover_highlight_hover (MtHoverHighlight *self, const MtPointer *pointer);

/* The same, but the mouth of a hole counts as that hole. */
void mt_hover_highlight_hover_mouths (MtHoverHighlight *self, const MtPointer *pointer);

/* The part under the pointer, or NULL. Nothing is, once the scene or the camera has changed. */
const MtPart *mt_hover_highlight_get_part (const MtHoverHighlight *self);

void mt_hover_highlight_draw (const MtHoverHighlight *self, MtDrawing *drawing);

/* That part and what is lit of it, on a line above @hint, which may be NULL. */
char *mt_hover_highlight_describe (const MtHoverHighlight *self, const char *hint);
