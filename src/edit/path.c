#include "edit/path.h"

#include "base/error.h"
#include "base/tolerance.h"
#include "edit/seal.h"
#include "model/draft.h"
#include "model/path.h"

static gboolean
is_on_the_way (const MtTransform *from, const MtTransform *corner, const MtTransform *to)
{
  const MtVec3 line = mt_vec3_sub (to->origin, from->origin);
  const double share = mt_vec3_dot (mt_vec3_sub (corner->origin, from->origin), line) /
                       mt_max (mt_vec3_dot (line, line), G_MINDOUBLE);
  MtTransform expected = *from;
  MtTransform end = *from;

  expected.origin = mt_vec3_step (from->origin, line, CLAMP (share, 0, 1));
  end.origin = to->origin;
  return mt_transform_is_near (corner, &expected, MT_SAVED_EPSILON) &&
         mt_transform_is_near (to, &end, MT_SAVED_EPSILON);
}

static GArray *
simplify (const GArray *frames)
{
  const MtTransform *all = (const MtTransform *) frames->data;
  GArray *path = g_array_new (FALSE, FALSE, sizeof (MtPlacement));

  for (guint i = 1, last = 0; i < frames->len; i++) {
    if (mt_transform_is_near (&all[i], &all[last], MT_SAVED_EPSILON) ||
        (i + 1 < frames->len && is_on_the_way (&all[last], &all[i], &all[i + 1])))
      continue;

    g_array_append_vals (
      path,
      (const MtPlacement[]){ mt_placement_from_frame (mt_transform_relative (&all[0], &all[i])) },
      1);
    last = i;
  }

  return path;
}

static int
choose_order (const MtScene *scene, gboolean is_last)
{
  int order = 0;

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_scene_part_at (scene, i)->path)
      order = is_last ? MAX (order, mt_scene_part_at (scene, i)->path_order + 1)
                      : MIN (order, mt_scene_part_at (scene, i)->path_order - 1);

  return order;
}

MtScene *
mt_edit_set_path (const MtScene *scene, MtPartId id, const GArray *frames, gboolean was_put_in,
                  GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  MtPart *part = mt_draft_edit_part (draft, id);

  g_clear_pointer (&part->path, g_array_unref);
  part->path_order = frames ? choose_order (draft, was_put_in) : 0;
  part->path = frames ? simplify (frames) : NULL;

  if (part->path && part->path->len == 0)
    mt_refuse (error, _ ("“%s” has not moved, so there is no path to keep."), part->name);
  else if (part->path && part->path->len > MT_MAX_PATH_STEPS)
    mt_refuse (error, _ ("The path of “%s” has more steps than the limit of %u."), part->name,
               MT_MAX_PATH_STEPS);
  else
    return mt_draft_seal (draft, error);

  return NULL;
}

MtScene *
mt_edit_put_back (const MtScene *scene, const MtScene *start, MtPartId id, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);

  for (const MtPart *part = mt_scene_get_part (scene, id); part;
       part = mt_scene_get_part (scene, part->joint.parent)) {
    const MtPart *old = mt_scene_get_part (start, part->id);

    if (!old)
      continue;

    if (old->joint.parent != part->joint.parent) {
      mt_draft_stand_at (draft, part->id, mt_scene_get_frame (start, part->id));
      break;
    }

    if (old != part)
      mt_part_set_placement (mt_draft_edit_part (draft, part->id), old->placement);
    if (mt_part_moves (part))
      mt_draft_set_value (draft, part->id, mt_scene_get_value (start, part->id));
  }

  return mt_draft_seal (draft, error);
}
