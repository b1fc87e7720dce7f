/* How someone who wears a headset is drawn. */
#pragma once

#include "model/avatar.h"
#include "render/drawing.h"

/* A visor. */
void mt_avatar_view_add_head (MtDrawing *drawing, const MtAvatar *avatar, MtColour colour);

/* A pair of tongs, which close on the point that takes hold. */
void mt_avatar_view_add_hand (MtDrawing *drawing, const MtAvatar *avatar, MtSide side, MtPen pen);
