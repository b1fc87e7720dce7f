/* Lights up the hole, shaft or face under the pointer, which it finds in the background. */
#pragma once

#include "editor/tools/tool.h"

typedef struct MtGlance MtGlance;

/* It borrows @tool. */
MtGlance *mt_glance_new (const MtTool *tool);
void mt_glance_free (MtGlance *self);

void mt_glance_hover (MtGlance *self, const MtPointer *pointer);

/* The same, but the mouth of a hole counts as that hole. */
void mt_glance_hover_mouths (MtGlance *self, const MtPointer *pointer);

/* The part under the pointer, or NULL. Nothing is, once the scene or the camera has changed. */
const MtPart *mt_glance_get_part (const MtGlance *self);

void mt_glance_draw (const MtGlance *self, MtDrawing *drawing);

/* That part and what is lit of it, on a line above @hint, which may be NULL. */
char *mt_glance_describe (const MtGlance *self, const char *hint);
