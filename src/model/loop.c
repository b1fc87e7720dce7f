#include "model/loop.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "model/coupling.h"
#include "model/draft.h"
#include "model/edit.h"
#include "model/ids.h"
#include "model/linkage.h"
#include "model/scene-private.h"

#define MOST_LOOPS 100

/* In degrees or millimetres: how closely the end of a linkage's travel is found, and how far short
 * of it the joint stops. At the very end, the way back could take either branch. */
#define END_MARGIN 0.02

/* In degrees or millimetres: a linkage that cannot go so far either way is locked. */
#define TRIAL_STEP 1.0

const GArray *
mt_scene_get_loops (const MtScene *scene)
{
  return scene->loops;
}

static gboolean
joins (const MtLoop *loop, MtPartId a, MtPartId b)
{
  return (loop->parts[0] == a && loop->parts[1] == b) ||
         (loop->parts[0] == b && loop->parts[1] == a);
}

gboolean
mt_scene_has_loop (const MtScene *scene, MtPartId a, MtPartId b)
{
  for (guint i = 0; i < scene->loops->len; i++)
    if (joins (&g_array_index (scene->loops, MtLoop, i), a, b))
      return TRUE;

  return FALSE;
}

/* Appends the moving joints above @id that do not carry @other as well. */
static void
climb (const MtScene *scene, MtPartId id, MtPartId other, GArray *way, gboolean backwards)
{
  const guint start = way->len;

  for (; id != MT_NO_PART && !mt_scene_is_carried_by (scene, other, id);
       id = mt_scene_get_part (scene, id)->joint.parent)
    if (mt_part_moves (mt_scene_get_part (scene, id)))
      g_array_insert_val (way, backwards ? start : way->len, id);
}

GArray *
mt_scene_find_way (const MtScene *scene, MtPartId a, MtPartId b, guint *n_rising)
{
  const MtPart *roots[] = { mt_scene_get_part (scene, mt_scene_get_root (scene, a)),
                            mt_scene_get_part (scene, mt_scene_get_root (scene, b)) };

  if (roots[0] != roots[1] &&
      (roots[0]->role == MT_ROLE_FLOATING || roots[1]->role == MT_ROLE_FLOATING))
    return NULL;

  GArray *way = mt_ids_new ();

  climb (scene, a, b, way, FALSE);
  if (n_rising)
    *n_rising = way->len;
  climb (scene, b, a, way, TRUE);

  return way;
}

/* Gives the draft a list of its own. */
static GArray *
edit_loops (MtScene *draft)
{
  g_autoptr (GArray) shared = draft->loops;

  draft->loops =
    g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MtLoop)), shared->data, shared->len);
  return draft->loops;
}

static gboolean
is_same_hinge (const MtLoop *a, const MtLoop *b)
{
  const int side = a->parts[0] == b->parts[1];
  const MtVec3 axis = a->lines[0].axis;

  return joins (a, b->parts[0], b->parts[1]) &&
         mt_vec3_length (mt_vec3_cross (axis, b->lines[side].axis)) <= MT_SAVED_EPSILON &&
         mt_vec3_length (mt_vec3_cross (
           axis, mt_vec3_sub (a->lines[0].pivot, b->lines[side].pivot))) <= MT_TOUCH_TOLERANCE;
}

static gboolean
check_way (const MtScene *scene, MtPartId a, MtPartId b, GError **error)
{
  const char *first = mt_scene_get_part (scene, a)->name;
  const char *second = mt_scene_get_part (scene, b)->name;
  g_autoptr (GArray) way = mt_scene_find_way (scene, a, b, NULL);

  if (!way)
    return mt_refuse (
      error,
      _ (
        "No chain of joints leads from “%s” to “%s”, so there is no loop to close. Attach one to the other instead."),
      first, second);
  if (way->len == 0)
    return mt_refuse (error,
                      _ ("No joint moves between “%s” and “%s”, so there is no loop to close."),
                      first, second);

  return TRUE;
}

gboolean
mt_scene_check_closing (const MtScene *scene, MtPartId a, MtPartId b, GError **error)
{
  const gboolean a_hangs = mt_scene_get_part (scene, a)->joint.parent == b;
  const MtPart *child = mt_scene_get_part (scene, a_hangs ? a : b);
  const MtPart *parent = mt_scene_get_part (scene, a_hangs ? b : a);

  if (child->joint.parent == parent->id)
    return mt_refuse (
      error,
      _ ("“%s” hangs on “%s” already. A loop is closed between two parts that share no joint."),
      child->name, parent->name);
  return check_way (scene, a, b, error);
}

char *
mt_scene_describe_closing (const MtScene *scene, MtPartId a, MtPartId b)
{
  return g_strdup_printf (_ ("The loop between “%s” and “%s” is closed."),
                          mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name);
}

gboolean
mt_draft_add_loop (MtScene *draft, MtLoop loop, GError **error)
{
  const char *first = mt_scene_get_part (draft, loop.parts[0])->name;
  const char *second = mt_scene_get_part (draft, loop.parts[1])->name;

  if (!check_way (draft, loop.parts[0], loop.parts[1], error))
    return FALSE;
  if (draft->loops->len == MOST_LOOPS)
    return mt_refuse (error, _ ("There are more loops than the limit of %d."), MOST_LOOPS);

  for (int i = 0; i < 2; i++) {
    if (!(mt_vec3_length (loop.lines[i].axis) > MT_SAVED_EPSILON) ||
        !mt_vec3_is_within (loop.lines[i].axis, MT_MAX_MAGNITUDE) ||
        !mt_vec3_is_within (loop.lines[i].pivot, MT_MAX_MAGNITUDE))
      return mt_refuse (
        error,
        _ (
          "The hinge between “%s” and “%s” needs an axis that is not zero, and a pivot within reach."),
        first, second);

    if (fabs (mt_vec3_length (loop.lines[i].axis) - 1) > 10 * MT_EPSILON)
      loop.lines[i].axis = mt_vec3_normalize (loop.lines[i].axis);
  }

  for (guint i = 0; i < draft->loops->len; i++)
    if (is_same_hinge (&g_array_index (draft->loops, MtLoop, i), &loop))
      return TRUE;

  g_array_append_val (edit_loops (draft), loop);
  return TRUE;
}

void
mt_draft_scale_hinges (MtScene *draft, MtPartId id, MtVec3 factors)
{
  const MtTransform scaling = mt_transform_scaling (factors);
  const GArray *loops = edit_loops (draft);

  for (guint i = 0; i < 2 * loops->len; i++) {
    MtLoop *loop = &g_array_index (loops, MtLoop, i / 2);

    if (loop->parts[i % 2] == id)
      loop->lines[i % 2].pivot = mt_transform_point (&scaling, loop->lines[i % 2].pivot);
  }
}

/* A fork with the loops closed after @id has gone on by @step, past its limits too; or NULL. */
static MtScene *
try_step (const MtScene *scene, MtPartId id, double step)
{
  g_autoptr (MtScene) trial = mt_draft_fork (scene);
  g_autoptr (GArray) followers = mt_couplings_order (scene, NULL);

  mt_draft_set_value (trial, id, mt_scene_get_value (scene, id) + step);
  return followers && mt_linkage_solve (trial, followers, NULL) ? g_steal_pointer (&trial) : NULL;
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
      g_array_remove_index (edit_loops (draft), i);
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
    if (draft->loops->len == scene->loops->len || mt_linkage_assemble (draft, followers))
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
  GArray *loops = edit_loops (draft);

  for (guint i = loops->len; i-- > 0;)
    if (joins (&g_array_index (loops, MtLoop, i), a, b))
      g_array_remove_index (loops, i);

  if (loops->len < scene->loops->len)
    return mt_draft_seal (draft, error);

  mt_refuse (error, _ ("No hinge closes a loop between “%s” and “%s”."),
             mt_scene_get_part (scene, a)->name, mt_scene_get_part (scene, b)->name);
  return NULL;
}

MtScene *
mt_edit_drive_towards (const MtScene *scene, MtPartId id, double value, GError **error)
{
  const MtPart *part = mt_scene_get_part (scene, id);

  if (scene->loops->len == 0 || !mt_part_is_driven (part) ||
      !mt_joint_check_value (&part->joint, value, NULL))
    return mt_edit_drive (scene, id, value, error);

  const double margin = mt_joint_type_from_user (part->joint.type, END_MARGIN);
  const double start = mt_scene_get_value (scene, id);
  MtScene *reached = mt_edit_drive (scene, id, value, NULL);
  double good = start;

  while (!reached && fabs (value - good) > margin) {
    g_autoptr (MtScene) trial = mt_edit_drive (scene, id, (good + value) / 2, NULL);

    *(trial ? &good : &value) = (good + value) / 2;
  }

  if (!reached && fabs (good - start) > margin)
    reached = mt_edit_drive (scene, id, good - copysign (margin, good - start), NULL);
  return reached ? reached : mt_scene_ref (scene);
}
