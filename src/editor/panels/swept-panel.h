/* Shows, measures and saves the space that a motion sweeps. */
#pragma once

#include "editor/panels/panel.h"
#include "model/timeline.h"

#define MT_TYPE_SWEPT_PANEL (mt_swept_panel_get_type ())
G_DECLARE_FINAL_TYPE (MtSweptPanel, mt_swept_panel, MT, SWEPT_PANEL, MtPanel)

/* The motion is that of @trajectories (MtBodyTrajectory) or, if they are NULL, that of @timeline in
 * @scene. */
void mt_swept_panel_set_motion (MtSweptPanel *self, const MtScene *scene,
                                const MtTimeline *timeline, GArray *trajectories);
