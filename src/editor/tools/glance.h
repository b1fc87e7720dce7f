/* Lights up the hole, shaft or face under the pointer, which it finds in the background. */
#pragma once

#include "editor/tools/tool.h"

typedef struct MtGlance MtGlance;

/* It borrows @tool. */
MtGlance *mt_glance_new (const MtTool *tool);
void mt_glance_free (MtGlance *self);

void mt_glance_hover (MtGlance *self, const MtPointer *pointer);
void mt_glance_draw (const MtGlance *self, MtDrawing *drawing);

/* What is lit, on a line above @hint, which may be NULL. */
char *mt_glance_describe (const MtGlance *self, const char *hint);
