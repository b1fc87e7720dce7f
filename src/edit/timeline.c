#include "edit/timeline.h"

#include "edit/seal.h"
#include "model/draft.h"
#include "model/scene-timeline.h"

MtScene *
mt_timeline_pose_between (const MtTimeline *timeline, const MtScene *scene, guint row, double share,
                          GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (guint i = 0; i < timeline->joints->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (timeline->joints, MtPartId, i));

    if (part && mt_part_is_driven (part))
      mt_draft_set_value (draft, part->id, mt_timeline_mix (timeline, row, share, i));
  }

  return mt_draft_seal (draft, error);
}

MtScene *
mt_timeline_pose (const MtTimeline *timeline, const MtScene *scene, double time, GError **error)
{
  guint row;

  if (timeline->times->len == 0)
    return mt_scene_ref (scene);

  const double share = mt_timeline_locate (timeline, time, &row);

  return mt_timeline_pose_between (timeline, scene, row, share, error);
}

MtScene *
mt_edit_set_timeline (const MtScene *scene, const MtTimeline *timeline, GError **error)
{
  if (!mt_timeline_check_size (timeline, error))
    return NULL;

  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  mt_draft_set_timeline (draft, timeline);
  return mt_draft_seal (draft, error);
}
