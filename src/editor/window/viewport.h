/* The 3D view: it draws the workbench, steers the camera, and hands other input to its tool.
 * Its properties "snap", "part-axes" and "orthographic" are booleans. */
#pragma once

#include "editor/panels/panel.h"
#include "editor/tools/device-controller.h"

#define MT_TYPE_VIEWPORT (mt_viewport_get_type ())
G_DECLARE_FINAL_TYPE (MtViewport, mt_viewport, MT, VIEWPORT, MtPanel)

/* "select", "move", "rotate", "scale", "hinge", "mate", "reach", "review" or "measure". With any
 * other name, it only takes clicks. */
void mt_viewport_set_tool (MtViewport *self, const char *name);
void mt_viewport_step_mate_kind (MtViewport *self);

/* Gives up what the tool is in the middle of. FALSE if that is nothing. */
gboolean mt_viewport_cancel (MtViewport *self);

/* Frames the selection or, with @everything or no selection, all that is seen. */
void mt_viewport_fit (MtViewport *self, gboolean everything);

/* A zero @direction gives the view that Mortise starts with. */
void mt_viewport_look_from (MtViewport *self, MtVec3 direction);

MtDeviceController *mt_viewport_get_device_controller (MtViewport *self);

/* A PNG of the view at twice its size, without the selection's marks. */
GBytes *mt_viewport_take_picture (MtViewport *self, GError **error);
