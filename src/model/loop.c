#include "model/loop.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tolerance.h"
#include "model/ids.h"
#include "model/scene-private.h"

#define MOST_LOOPS 100

const GArray *
mt_scene_get_loops (const MtScene *scene)
{
  return scene->loops;
}

gboolean
mt_loop_joins (const MtLoop *loop, MtPartId a, MtPartId b)
{
  return (loop->parts[0] == a && loop->parts[1] == b) ||
         (loop->parts[0] == b && loop->parts[1] == a);
}

gboolean
mt_scene_has_loop (const MtScene *scene, MtPartId a, MtPartId b)
{
  for (guint i = 0; i < scene->loops->len; i++)
    if (mt_loop_joins (&g_array_index (scene->loops, MtLoop, i), a, b))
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

GArray *
mt_draft_edit_loops (MtScene *draft)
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

  return mt_loop_joins (a, b->parts[0], b->parts[1]) &&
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

  g_array_append_val (mt_draft_edit_loops (draft), loop);
  return TRUE;
}

void
mt_draft_scale_hinges (MtScene *draft, MtPartId id, MtVec3 factors)
{
  const MtTransform scaling = mt_transform_scaling (factors);
  const GArray *loops = mt_draft_edit_loops (draft);

  for (guint i = 0; i < 2 * loops->len; i++) {
    MtLoop *loop = &g_array_index (loops, MtLoop, i / 2);

    if (loop->parts[i % 2] == id)
      loop->lines[i % 2].pivot = mt_transform_point (&scaling, loop->lines[i % 2].pivot);
  }
}
