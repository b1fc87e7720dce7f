/* The timeline that a scene keeps. */
#pragma once

#include "base/error.h"
#include "model/scene.h"
#include "model/timeline.h"

/* One with the pose of @scene at @time, in place of any that was there. */
MtTimeline *mt_timeline_put (const MtTimeline *timeline, const MtScene *scene, double time);

/* One that goes on with @motion, whose first row is @scene's pose at the end of @timeline. */
MtTimeline *mt_timeline_append (const MtTimeline *timeline, const MtScene *scene,
                                const MtTimeline *motion);

/* The scene's own, which may be empty. It may still name joints that are gone or that follow
 * others, and hold values that are past the present limits. */
const MtTimeline *mt_scene_get_timeline (const MtScene *scene);

/* For drafts. See mt_draft_remap_poses () and mt_draft_rename_in_poses (), which call the last two.
 */
void mt_draft_set_timeline (MtScene *draft, const MtTimeline *timeline);

/* Of each joint that the scene's timeline would take past a limit; and of each that an edit has
 * taken out of it. */
void mt_scene_warn_of_timeline (const MtScene *scene, MtWarnings *warnings);

void mt_scene_warn_of_lost_columns (const MtScene *before, const MtScene *after,
                                    MtWarnings *warnings);

void mt_draft_remap_timeline (MtScene *draft, MtPartId id, MtRemap remap);

void mt_draft_rename_in_timeline (MtScene *draft, MtPartId old_root, MtRenameFunc rename,
                                  gpointer data);
