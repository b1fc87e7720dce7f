/* What the host of a lab controls: the network, the invitations, and an exercise's groups. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_SHARE_WINDOW (mt_share_window_get_type ())
G_DECLARE_FINAL_TYPE (MtShareWindow, mt_share_window, MT, SHARE_WINDOW, AdwWindow)

/* @workbench is that of @parent, and hosts a lab. The window goes when that ends. */
GtkWindow *mt_share_window_new (GtkWindow *parent, MtWorkbench *workbench);
