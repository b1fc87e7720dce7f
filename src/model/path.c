#include "model/path.h"

GArray *
mt_scene_get_path (const MtScene *scene, MtPartId id)
{
  const GArray *path = mt_scene_get_part (scene, id)->path;
  const MtTransform seat = mt_scene_get_frame (scene, id);
  GArray *frames =
    path ? g_array_append_vals (g_array_new (FALSE, FALSE, sizeof seat), &seat, 1) : NULL;

  for (guint i = 0; path && i < path->len; i++)
    g_array_append_vals (frames,
                         (const MtTransform[]){ mt_transform_compose (
                           seat, mt_placement_to_frame (g_array_index (path, MtPlacement, i))) },
                         1);

  return frames;
}
