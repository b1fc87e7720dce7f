/* The actions "vr.*", which take a window's assembly into a headset and out of it. */
#pragma once

#include "editor/state/workbench.h"

#define MT_TYPE_HEADSET_ACTIONS (mt_headset_actions_get_type ())
G_DECLARE_FINAL_TYPE (MtHeadsetActions, mt_headset_actions, MT, HEADSET_ACTIONS, GSimpleActionGroup)

MtHeadsetActions *mt_headset_actions_new (MtWorkbench *workbench);

/* Lets go of the headset at once, for a window that closes. */
void mt_headset_actions_stop (MtHeadsetActions *self);
