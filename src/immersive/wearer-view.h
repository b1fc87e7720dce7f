/* What the wearer sees: the editor's drawing, brought up to date with what the hands have done. */
#pragma once

#include "immersive/handling.h"
#include "render/drawing.h"

typedef struct {
  const MtDrawing *drawing;
  const MtHandled *handled;

  /* In the room, and newer than what has been handled. */
  MtAvatar wearer;
  const MtBone *bones[MT_N_SIDES];
} MtWearerView;

/* Puts @lens where an @eye in the room is. */
MtCamera mt_wearer_view_get_camera (const MtWearerView *view, MtCamera lens, MtTransform eye);

/* It borrows the meshes of the view's drawing. */
MtDrawing *mt_wearer_view_draw (const MtWearerView *view, const MtCamera *camera);
