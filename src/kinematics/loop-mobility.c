#include "kinematics/loop-mobility.h"

#include "base/tolerance.h"
#include "kinematics/loop-solver.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/ids.h"
#include "model/loop.h"
#include "model/scene-private.h"

/* In degrees or millimetres: a linkage that cannot go so far either way is locked. */
#define TRIAL_STEP 1.0

/* A fork with the loops closed after @id has gone on by @step, past its limits too; or NULL. */
static MtScene *
try_step (const MtScene *scene, MtPartId id, double step)
{
  g_autoptr (MtScene) trial = mt_draft_fork (scene);
  g_autoptr (GArray) followers = mt_couplings_order (scene, NULL);

  mt_draft_set_value (trial, id, mt_scene_get_value (scene, id) + step);
  return followers && mt_loops_solve (trial, followers, NULL) ? g_steal_pointer (&trial) : NULL;
}

static gboolean
step_moves (const MtScene *scene, MtPartId driver, double step, const GArray *way)
{
  g_autoptr (MtScene) trial = try_step (scene, driver, step);

  for (guint i = 0; trial && i < way->len; i++) {
    const MtPartId id = g_array_index (way, MtPartId, i);

    if (fabs (mt_scene_get_value (trial, id) - mt_scene_get_value (scene, id)) > MT_SAVED_EPSILON)
      return TRUE;
  }

  return FALSE;
}

/* The rank of the Jacobian would not tell: it takes a dead centre for a lock. */
static gboolean
can_move (const MtScene *scene, const GArray *way)
{
  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const double step = mt_joint_type_from_user (part->joint.type, TRIAL_STEP);

    if (mt_part_is_driven (part) &&
        (step_moves (scene, part->id, step, way) || step_moves (scene, part->id, -step, way)))
      return TRUE;
  }

  return FALSE;
}

char *
mt_scene_describe_lock (const MtScene *scene, MtPartId a, MtPartId b)
{
  g_autoptr (GArray) way = mt_scene_find_way (scene, a, b, NULL);

  if (!way || !mt_scene_has_loop (scene, a, b) || can_move (scene, way))
    return NULL;

  return g_strdup_printf (_ ("The loop between “%s” and “%s” is locked: no joint can move it."),
                          mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name);
}

static gboolean
follows (const MtJoint *joint, MtPartId leader)
{
  for (guint i = 0; i < mt_joint_count_leaders (joint); i++)
    if (mt_joint_leader (joint, i).leader == leader)
      return TRUE;

  return FALSE;
}

/* Whether a joint that the edit has left alone drives the loop beside @id. */
static gboolean
has_other_driver (const MtScene *draft, const GArray *way, MtPartId id)
{
  for (guint i = 0; i < way->len; i++) {
    const MtSceneEntry *entry = mt_scene_get_entry (draft, g_array_index (way, MtPartId, i));

    if (!entry->edited && !entry->part->joint.passive && !follows (&entry->part->joint, id))
      return TRUE;
  }

  return FALSE;
}

/* A joint that is no longer fixed or coupled would lock the loop as a driver too many. */
static void
yield_to_drivers (MtScene *draft, const GArray *way)
{
  for (guint i = 0; i < way->len; i++) {
    const MtPartId id = g_array_index (way, MtPartId, i);
    const MtSceneEntry *entry = mt_scene_get_entry (draft, id);

    if (!entry->edited || !mt_part_is_driven (entry->part) || !has_other_driver (draft, way, id))
      continue;

    g_autoptr (MtScene) closed = try_step (draft, id, 0);

    if (closed && !can_move (closed, way))
      mt_draft_edit_part (draft, id)->joint.passive = TRUE;
  }
}

void
mt_draft_prune_loops (MtScene *draft)
{
  g_autoptr (GArray) in_loops = mt_ids_new ();

  for (guint i = draft->loops->len; i-- > 0;) {
    const MtLoop loop = g_array_index (draft->loops, MtLoop, i);
    g_autoptr (GArray) way =
      mt_scene_get_part (draft, loop.parts[0]) && mt_scene_get_part (draft, loop.parts[1])
        ? mt_scene_find_way (draft, loop.parts[0], loop.parts[1], NULL)
        : NULL;

    if (way && way->len > 0)
      g_array_append_vals (in_loops, way->data, way->len);
    else
      g_array_remove_index (mt_draft_edit_loops (draft), i);
  }

  for (guint i = 0; i < mt_scene_count_parts (draft); i++) {
    const MtPart *part = mt_scene_part_at (draft, i);

    if (part->joint.passive && (part->joint.leaders || !mt_ids_contain (in_loops, part->id)))
      mt_draft_edit_part (draft, part->id)->joint.passive = FALSE;
  }

  for (guint i = 0; i < draft->loops->len; i++) {
    const MtLoop *loop = &g_array_index (draft->loops, MtLoop, i);
    g_autoptr (GArray) way = mt_scene_find_way (draft, loop->parts[0], loop->parts[1], NULL);

    yield_to_drivers (draft, way);
  }
}
