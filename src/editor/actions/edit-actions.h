/* The actions "edit.*": the history, and the edits of the selection that need no panel. */
#pragma once

#include "editor/state/workbench.h"

/* It borrows @workbench, which must outlive it. */
GSimpleActionGroup *mt_edit_actions_new (MtWorkbench *workbench);
