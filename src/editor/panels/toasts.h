/* Shows the workbench's messages one at a time. Its child must be an AdwToastOverlay. */
#pragma once

#include "editor/panels/panel.h"

#define MT_TYPE_TOASTS (mt_toasts_get_type ())
G_DECLARE_FINAL_TYPE (MtToasts, mt_toasts, MT, TOASTS, MtPanel)

/* Offers to read the part files at the NULL-terminated @paths anew. */
void mt_toasts_offer_reload (MtToasts *self, const char *const *paths);
