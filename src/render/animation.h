/* A motion as an animated GIF, in real time. It needs no display. */
#pragma once

#include "base/progress.h"
#include "model/timeline.h"
#include "render/view.h"

#define MT_FRAMES_A_SECOND 25
#define MT_LONGEST_ANIMATION 120

/* @camera keeps its direction, and is moved so that the whole motion is in view. Refuses a motion
 * that is longer than so many seconds. */
GBytes *mt_animation_take (const MtView *view, const MtScene *scene, const MtTimeline *timeline,
                           MtCamera camera, const MtProgress *progress, GError **error);

guint mt_animation_count_frames (const MtTimeline *timeline);
