#include "motion/assembly-sequence.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/linear-cast.h"
#include "collision/screw-cast.h"
#include "contact/collision-world.h"
#include "model/ids.h"
#include "model/mass-properties.h"
#include "model/path.h"

/* A part waits this share of the assembly's size away from the others. */
#define MARGIN 0.04

typedef struct {
  const MtScene *scene;
  GArray *present; /* MtPartId. */
  double size;
} Teardown;

static void
clear_step (gpointer data)
{
  MtAssemblyStep *step = data;

  g_clear_pointer (&step->parts, g_array_unref);
  g_clear_pointer (&step->motions, g_array_unref);
}

static gboolean
passes (const MtBody *moving, const MtBody *still, const GArray *motions)
{
  for (guint i = 1; i < motions->len; i++) {
    const MtBody body = { moving->mesh,
                          mt_transform_compose (g_array_index (motions, MtTransform, i - 1),
                                                moving->frame) };
    const MtTransform end =
      mt_transform_compose (g_array_index (motions, MtTransform, i), moving->frame);
    const MtScrew screw = mt_screw_between (&body.frame, &end);
    MtVec3 where;

    if (screw.angle > MT_SAVED_EPSILON
          ? mt_screw_cast (&body, still, &screw, &where) < 1
          : screw.slide > MT_TOUCH_TOLERANCE &&
              isfinite (
                mt_linear_cast (&body, still, screw.axis, screw.slide - MT_TOUCH_TOLERANCE).travel))
      return FALSE;
  }

  return TRUE;
}

/* The step's parts move, among those that are present. */
static MtCollisionWorld *
world_new (const MtScene *scene, const MtAssemblyStep *step, const GArray *present)
{
  return mt_collision_world_new (
    scene, (MtPairFilter){ .moved = step->parts, .move_as_one = TRUE, .present = present });
}

/* How far the step's solids are above the floor at their seat; INFINITY if there is none. */
static double
measure_height (const MtScene *scene, const MtAssemblyStep *step)
{
  g_autoptr (MtCollisionWorld) world = world_new (scene, step, step->parts);
  double least = INFINITY;
  MtVec3 lowest;

  for (guint i = 0; i < world->n_solids; i++)
    least =
      mt_min (least, mt_collision_world_measure_height (world, &world->solids[i], least, &lowest));

  return least;
}

static MtBox
bound_parts (const MtScene *scene, const GArray *parts)
{
  MtBox box = MT_BOX_EMPTY;

  for (guint i = 0; i < parts->len; i++)
    box = mt_box_join (box, mt_scene_get_bounds (scene, g_array_index (parts, MtPartId, i)));

  return box;
}

/* As in a guided move, what starts in the floor may go any way but deeper. */
static gboolean
clears_floor (const MtScene *scene, const MtAssemblyStep *step)
{
  const MtBox seat = bound_parts (scene, step->parts);
  MtBox room = seat;

  for (guint i = 0; i < step->motions->len; i++)
    room =
      mt_box_join (room, mt_box_transform (seat, &g_array_index (step->motions, MtTransform, i)));

  g_autoptr (MtCollisionWorld) world = world_new (scene, step, step->parts);

  room.min.z = mt_min (room.min.z, world->settings.floor);

  MtSolid *floor = mt_collision_world_add_floor (world, room);

  if (floor)
    floor->body.frame.origin.z = mt_min (measure_height (scene, step), 0);

  for (MtPairIter pair = MT_PAIRS (world, INFINITY); mt_pair_iter_next (&pair);)
    if (!passes (&pair.moving->body, &pair.other->body, step->motions))
      return FALSE;

  return TRUE;
}

/* What a part overlaps at its seat, as a pin does in a tight hole, is not in its way. */
static gboolean
clears_parts (const Teardown *self, MtAssemblyStep *step)
{
  g_autoptr (MtCollisionWorld) world = world_new (self->scene, step, self->present);
  MtVec3 where;

  for (MtPairIter pair = MT_PAIRS (world, INFINITY); mt_pair_iter_next (&pair);) {
    if (!passes (&pair.moving->body, &pair.other->body, step->motions) &&
        !mt_contact_collides (&pair.moving->body, &pair.other->body, &where)) {
      step->blocker = pair.other->id;
      return FALSE;
    }
  }

  return TRUE;
}

/* The least travel that takes @box past each of @others that lies in its way. */
static double
travel_past (MtBox box, MtVec3 direction, const GArray *others, double margin)
{
  double travel = 0;

  for (guint i = 0; i < others->len; i++) {
    const MtBox other = g_array_index (others, MtBox, i);
    MtSpan meeting = { 0, INFINITY };

    for (int axis = 0; axis < 3; axis++)
      meeting = mt_span_narrow (meeting,
                                (MtSpan){ mt_vec3_get (mt_vec3_sub (other.min, box.max), axis),
                                          mt_vec3_get (mt_vec3_sub (other.max, box.min), axis) },
                                mt_vec3_get (direction, axis));

    travel = mt_span_is_empty (meeting) ? travel : mt_max (travel, meeting.to);
  }

  return travel + margin;
}

/* The boxes of the parts that are present, but for those in @going, which may be NULL. */
static GArray *
list_boxes (const Teardown *self, const GArray *going)
{
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (MtBox));

  for (guint i = 0; i < self->present->len; i++) {
    const MtPartId id = g_array_index (self->present, MtPartId, i);

    if (!mt_ids_contain (going, id))
      g_array_append_vals (boxes, (const MtBox[]){ mt_scene_get_bounds (self->scene, id) }, 1);
  }

  return boxes;
}

/* How far the step can go along @direction before it meets the floor. */
static double
travel_to_floor (const MtScene *scene, const MtAssemblyStep *step, MtVec3 direction)
{
  return direction.z < -MT_SAVED_EPSILON ? mt_max (measure_height (scene, step), 0) / -direction.z
                                         : INFINITY;
}

static void
set_straight (MtAssemblyStep *step, MtVec3 shift)
{
  g_array_set_size (step->motions, 0);
  g_array_append_vals (
    step->motions, (const MtTransform[]){ MT_TRANSFORM_IDENTITY, mt_transform_translation (shift) },
    2);
}

/* Along the joint's axis or else the part's own, first the way that leads from its parent. There
 * must be room to get clear above the floor. */
static gboolean
find_straight (const Teardown *self, MtAssemblyStep *step)
{
  const MtPart *part = mt_scene_get_part (self->scene, step->id);
  const MtTransform frame = mt_scene_get_frame (self->scene, step->id);
  const MtVec3 away =
    mt_vec3_sub (mt_box_centre (mt_scene_get_bounds (self->scene, step->id)),
                 mt_box_centre (mt_scene_get_bounds (self->scene, part->joint.parent)));
  const MtVec3 axes[] = { mt_part_is_root (part)
                            ? frame.axes[2]
                            : mt_scene_get_joint_line (self->scene, step->id).axis,
                          frame.axes[2], frame.axes[0], frame.axes[1] };
  const MtBox box = bound_parts (self->scene, step->parts);
  g_autoptr (GArray) others = list_boxes (self, step->parts);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (axes); i++) {
    const MtVec3 direction = mt_vec3_scale (
      axes[i / 2],
      (mt_vec3_dot (away, axes[i / 2]) < -MT_TOUCH_TOLERANCE) == (i % 2 == 0) ? -1 : 1);

    set_straight (step, mt_vec3_scale (direction, self->size));
    if (travel_past (box, direction, others, MARGIN * self->size) <=
          travel_to_floor (self->scene, step, direction) &&
        clears_parts (self, step))
      return TRUE;
  }

  set_straight (step, mt_vec3_scale (mt_vec3_length (away) > 0 ? mt_vec3_normalize (away) : axes[0],
                                     self->size));
  return FALSE;
}

static MtAssemblyStep
try_part (const Teardown *self, MtPartId id)
{
  g_autoptr (GArray) path = mt_scene_get_path (self->scene, id);
  const MtTransform back = mt_transform_invert (mt_scene_get_frame (self->scene, id));
  MtAssemblyStep step = {
    id,           mt_ids_new (), g_array_new (FALSE, FALSE, sizeof (MtTransform)),
    path != NULL, FALSE,         MT_NO_PART
  };

  for (guint i = 0; i < self->present->len; i++)
    if (mt_scene_is_carried_by (self->scene, g_array_index (self->present, MtPartId, i), id))
      g_array_append_val (step.parts, g_array_index (self->present, MtPartId, i));

  for (guint i = 0; path && i < path->len; i++)
    g_array_append_vals (
      step.motions,
      (const MtTransform[]){ mt_transform_compose (g_array_index (path, MtTransform, i), back) },
      1);

  step.is_free = path ? clears_parts (self, &step) && clears_floor (self->scene, &step)
                      : find_straight (self, &step);
  return step;
}

static guint
count_depth (const MtScene *scene, const MtPart *part)
{
  guint depth = 0;

  for (; !mt_part_is_root (part); part = mt_scene_get_part (scene, part->joint.parent))
    depth++;

  return depth;
}

/* Parts with paths go first, in their order; then those that are further out on the tree, loose, of
 * a higher rank, or added later. */
static int
compare_first_out (gconstpointer a, gconstpointer b, gpointer scene)
{
  gint64 keys[2][6];

  for (int i = 0; i < 2; i++) {
    const MtPart *part = mt_scene_get_part (scene, *(const MtPartId *) (i == 0 ? a : b));
    const gint64 own[] = { part->path != NULL,
                           part->path_order,
                           count_depth (scene, part),
                           part->role == MT_ROLE_FLOATING,
                           part->rank,
                           part->id };

    for (gsize k = 0; k < G_N_ELEMENTS (own); k++)
      keys[i][k] = own[k];
  }

  for (gsize k = 0; k < G_N_ELEMENTS (keys[0]); k++)
    if (keys[0][k] != keys[1][k])
      return keys[0][k] > keys[1][k] ? -1 : 1;

  return 0;
}

static gboolean
can_go (const Teardown *self, MtPartId id)
{
  const MtPart *part = mt_scene_get_part (self->scene, id);
  gboolean has_solid = FALSE;
  gboolean leaves_any = part->path != NULL;

  for (guint i = 0; i < self->present->len; i++) {
    const MtPartId other = g_array_index (self->present, MtPartId, i);

    *(mt_scene_is_carried_by (self->scene, other, id) ? &has_solid : &leaves_any) |=
      mt_part_get_shown_mesh (mt_scene_get_part (self->scene, other)) != NULL;
  }

  return has_solid && leaves_any &&
         (part->path || (mt_scene_is_in_robot (self->scene, id) &&
                         (!mt_part_is_root (part) || part->role == MT_ROLE_FLOATING)));
}

/* The first that comes out freely or, if none does, the first of all. No id if none is left. */
static MtAssemblyStep
choose_next (const Teardown *self, const MtProgress *progress)
{
  MtAssemblyStep forced = { 0 };

  for (guint i = 0;
       i < self->present->len && !(progress && g_cancellable_is_cancelled (progress->cancellable));
       i++) {
    if (!can_go (self, g_array_index (self->present, MtPartId, i)))
      continue;

    MtAssemblyStep step = try_part (self, g_array_index (self->present, MtPartId, i));

    if (step.is_free) {
      clear_step (&forced);
      return step;
    }

    if (forced.id == MT_NO_PART)
      forced = step;
    else
      clear_step (&step);
  }

  return forced;
}

/* A part that goes in later waits further out, so that none passes through one that waits. */
static void
park (const Teardown *self, GArray *sequence)
{
  g_autoptr (GArray) boxes = list_boxes (self, NULL);

  for (guint i = 0; i < sequence->len; i++) {
    MtAssemblyStep *step = &g_array_index (sequence, MtAssemblyStep, i);
    MtTransform *last = &g_array_index (step->motions, MtTransform, step->motions->len - 1);
    const MtVec3 direction = mt_vec3_normalize (last->origin);
    const MtBox box = bound_parts (self->scene, step->parts);

    if (!step->is_recorded)
      last->origin =
        mt_vec3_scale (direction, mt_min (travel_past (box, direction, boxes, MARGIN * self->size),
                                          travel_to_floor (self->scene, step, direction)));

    g_array_append_vals (boxes, (const MtBox[]){ box, mt_box_transform (box, last) }, 2);
  }
}

GArray *
mt_assembly_sequence_find (const MtScene *scene, const MtProgress *progress)
{
  const guint count = mt_scene_count_parts (scene);
  g_autoptr (GArray) sequence = g_array_new (FALSE, FALSE, sizeof (MtAssemblyStep));
  g_autoptr (GArray) present = mt_ids_new ();
  const Teardown self = { scene, present,
                          count > 0 ? mt_box_diagonal (mt_scene_get_bounds (scene, MT_NO_PART))
                                    : 0 };

  g_array_set_clear_func (sequence, clear_step);
  for (guint i = 0; i < count; i++)
    g_array_append_val (present, mt_scene_part_at (scene, i)->id);

  g_array_sort_with_data (present, compare_first_out, (gpointer) scene);

  for (MtAssemblyStep step = choose_next (&self, progress); step.id != MT_NO_PART;
       step = choose_next (&self, progress)) {
    g_array_prepend_val (sequence, step);
    for (guint i = 0; i < step.parts->len; i++)
      mt_ids_remove (present, g_array_index (step.parts, MtPartId, i));

    mt_progress_report (progress, count - present->len, count);
  }

  park (&self, sequence);
  return mt_progress_report (progress, 1, 1) ? g_steal_pointer (&sequence) : NULL;
}
