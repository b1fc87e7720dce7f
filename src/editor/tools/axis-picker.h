/* Takes clicks on two links, and then on the round edge or down the hole that they turn about. It
 * lights that up under the pointer, and keeps the links in the selection. */
#pragma once

#include "editor/tools/tool.h"

typedef struct MtAxisPicker MtAxisPicker;

/* What stands for the link that the part is in, or MT_NO_PART. */
typedef MtPartId (*MtLinkFunc) (const MtTool *tool, MtPartId id);

typedef struct {
  MtPartId links[2]; /* In the order in which they were selected. */
  MtJointLine line;
} MtPickedAxis;

/* It borrows @tool. */
MtAxisPicker *mt_axis_picker_new (const MtTool *tool, MtLinkFunc link_of);
void mt_axis_picker_free (MtAxisPicker *self);

/* TRUE for the click that completes it. */
gboolean mt_axis_picker_click (MtAxisPicker *self, const MtPointer *pointer, MtPickedAxis *picked);

void mt_axis_picker_hover (MtAxisPicker *self, const MtPointer *pointer);
void mt_axis_picker_draw (const MtAxisPicker *self, MtDrawing *drawing);
char *mt_axis_picker_describe (const MtAxisPicker *self);
