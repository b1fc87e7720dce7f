/* The handles that move, turn and scale: how they are drawn, and which is under the pointer. */
#pragma once

#include "edit/drag.h"
#include "render/camera.h"
#include "render/drawing.h"

typedef enum {
  MT_GIZMO_MOVE,
  MT_GIZMO_ROTATE,
  MT_GIZMO_SCALE,
} MtGizmoKind;

typedef struct {
  MtGizmoKind kind;
  MtTransform frame;
  const MtCamera *camera;
} MtGizmo;

/* The handle for one of the three axes. */
MtHandle mt_gizmo_get_handle (const MtGizmo *gizmo, MtAxis axis);

/* The handle under @pixel, with its grip there. */
gboolean mt_gizmo_find_handle (const MtGizmo *gizmo, MtPixel pixel, MtHandle *handle);

/* @lit, unless NULL, stands out. */
void mt_gizmo_draw (const MtGizmo *gizmo, const MtHandle *lit, MtDrawing *drawing);

/* The line or the angle that a drag has covered. */
void mt_gizmo_draw_drag (const MtDrag *drag, MtDrawing *drawing);
