#include "edit/loop.h"

#include "edit/seal.h"
#include "kinematics/loop-solver.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/loop.h"
#include "model/scene-private.h"

static MtPartId
find_first_made (const MtScene *scene, const GArray *way)
{
  const MtPart *first = NULL;

  for (guint i = 0; i < way->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (way, MtPartId, i));

    if (!first || part->joint.serial < first->joint.serial)
      first = part;
  }

  return first ? first->id : MT_NO_PART;
}

static guint
count_loops_through (const MtScene *scene, MtPartId id)
{
  guint count = 0;

  for (guint i = 0; i < scene->loops->len; i++) {
    const MtLoop *loop = &g_array_index (scene->loops, MtLoop, i);
    g_autoptr (GArray) way = mt_scene_find_way (scene, loop->parts[0], loop->parts[1], NULL);

    count += mt_ids_contain (way, id);
  }

  return count;
}

static gboolean
choose_passive (MtScene *draft, const GArray *way, const GArray *drivers, GError **error)
{
  const gboolean has_drivers = drivers && drivers->len > 0;
  const MtPartId first = find_first_made (draft, way);
  gboolean any = FALSE;

  for (guint i = 0; has_drivers && i < drivers->len; i++)
    if (!mt_ids_contain (way, g_array_index (drivers, MtPartId, i)))
      return mt_refuse (
        error, _ ("The joint “%s” does not move in this loop."),
        mt_scene_get_part (draft, g_array_index (drivers, MtPartId, i))->joint.name);

  for (guint i = 0; i < way->len; i++) {
    MtPart *part = mt_draft_edit_part (draft, g_array_index (way, MtPartId, i));

    if (has_drivers || part->id != first)
      part->joint.passive = !part->joint.leaders && !mt_ids_contain (drivers, part->id);
    else if (count_loops_through (draft, first) == 1)
      part->joint.passive = FALSE;
    any |= part->joint.passive;
  }

  return any ||
         mt_refuse (error, _ ("Every joint of this loop is driven, so none could keep it closed."));
}

/* A fork with the hinge and its passive joints, not yet sealed. */
static MtScene *
draft_closing (const MtScene *scene, MtLoop loop, const GArray *drivers, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  g_autoptr (GArray) way = mt_scene_find_way (scene, loop.parts[0], loop.parts[1], NULL);

  return mt_scene_check_closing (scene, loop.parts[0], loop.parts[1], error) &&
             mt_draft_add_loop (draft, loop, error) && choose_passive (draft, way, drivers, error)
           ? g_steal_pointer (&draft)
           : NULL;
}

MtScene *
mt_edit_close (const MtScene *scene, MtPartId a, MtPartId b, MtJointLine line,
               const GArray *drivers, GError **error)
{
  MtLoop loop = { .parts = { a, b } };

  for (int i = 0; i < 2; i++) {
    const MtTransform frame = mt_scene_get_frame (scene, loop.parts[i]);

    loop.lines[i] = (MtJointLine){ mt_transform_local_point (&frame, line.pivot),
                                   mt_transform_local_direction (&frame, line.axis) };
  }

  g_autoptr (MtScene) draft = draft_closing (scene, loop, drivers, error);

  return draft ? mt_draft_seal (draft, error) : NULL;
}

MtScene *
mt_edit_pull_closed (const MtScene *scene, MtLoop loop, const GArray *drivers, GError **error)
{
  g_autoptr (GArray) followers = mt_couplings_order (scene, NULL);

  for (int way_round = 0; way_round < 2; way_round++) {
    g_autoptr (MtScene) draft = draft_closing (scene, loop, drivers, error);

    if (!draft)
      return NULL;
    if (draft->loops->len == scene->loops->len || mt_loops_assemble (draft, followers))
      return mt_draft_seal (draft, error);

    loop.lines[0].axis = mt_vec3_scale (loop.lines[0].axis, -1);
  }

  mt_refuse (
    error,
    _ (
      "The hole and the pin of “%s” and “%s” cannot meet while the driven joints stand as they do."),
    mt_scene_get_part (scene, loop.parts[0])->name, mt_scene_get_part (scene, loop.parts[1])->name);
  return NULL;
}

MtScene *
mt_edit_open_loop (const MtScene *scene, MtPartId a, MtPartId b, GError **error)
{
  g_autoptr (MtScene) draft = mt_draft_fork (scene);
  GArray *loops = mt_draft_edit_loops (draft);

  for (guint i = loops->len; i-- > 0;)
    if (mt_loop_joins (&g_array_index (loops, MtLoop, i), a, b))
      g_array_remove_index (loops, i);

  if (loops->len < scene->loops->len)
    return mt_draft_seal (draft, error);

  mt_refuse (error, _ ("No hinge closes a loop between “%s” and “%s”."),
             mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name);
  return NULL;
}
