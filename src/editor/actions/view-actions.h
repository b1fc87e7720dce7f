/* The actions "view.*": the camera, and what is shown. None of them changes the assembly. */
#pragma once

#include "editor/window/viewport.h"

/* It borrows @viewport, which must outlive it. */
GSimpleActionGroup *mt_view_actions_new (MtViewport *viewport, GSettings *settings);
