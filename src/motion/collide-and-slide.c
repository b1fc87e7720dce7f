/* Each plane that a part runs into bounds its next step, which is the shortest way to where it is
 * wanted that those planes allow. */
#include "motion/collide-and-slide.h"

#include "base/tolerance.h"
#include "contact/body-cast.h"
#include "model/ids.h"
#include "motion/contact-limits.h"

#define MOST_PLANES 6
#define MOST_SLIDES 100
#define MOST_TURNS 60

/* In millimetres: a shorter step is none, and after a longer one the planes so far are left behind.
 */
#define LEAST_STEP 1e-5
#define LEAVING_STEP 0.01

/* A part that turns against something gives way by up to this share of its size at a time. */
#define GIVE 0.05

typedef struct {
  MtBodyCast *obstacles;
  MtVec3 centre;
  MtGuidedMove result;

  MtPress planes[MOST_PLANES];
  guint n_planes;
} Move;

static MtVec3
get_centre (const Move *self)
{
  return mt_transform_point (&self->result.motion, self->centre);
}

/* @wish along the plane @i, along the edge of the planes @i and @k, or with neither as it is. */
static MtVec3
project (const Move *self, MtVec3 wish, int i, int k)
{
  if (i < 0)
    return wish;
  if (i == k)
    return mt_vec3_step (wish, self->planes[i].normal, -mt_vec3_dot (wish, self->planes[i].normal));

  const MtVec3 edge = mt_vec3_cross (self->planes[i].normal, self->planes[k].normal);

  return mt_vec3_length (edge) > MT_SAVED_EPSILON
           ? mt_vec3_scale (edge, mt_vec3_dot (wish, edge) / mt_vec3_dot (edge, edge))
           : MT_VEC3_ZERO;
}

/* Of those projections, the longest that goes into no plane is the nearest to @wish. */
static MtVec3
choose_step (const Move *self, MtVec3 wish)
{
  MtVec3 best = MT_VEC3_ZERO;

  for (int i = -1; i < (int) self->n_planes; i++) {
    for (int k = MIN (i, 0); k <= i; k++) {
      const MtVec3 step = project (self, wish, i, k);
      gboolean is_allowed = mt_vec3_length (step) > mt_vec3_length (best);

      for (guint p = 0; is_allowed && p < self->n_planes; p++)
        is_allowed = mt_vec3_dot (step, self->planes[p].normal) >= -1e-12 * mt_vec3_length (wish);

      best = is_allowed ? step : best;
    }
  }

  return best;
}

static void
go_to (Move *self, MtTransform motion)
{
  self->result.motion = motion;
  g_array_append_val (self->result.way, motion);
}

/* Returns how far it got. */
static double
try_step (Move *self, MtVec3 step, MtPress *press)
{
  const MtVec3 direction = mt_vec3_normalize (step);
  const double travel = mt_body_cast_slide (self->obstacles, &self->result.motion, direction,
                                            mt_vec3_length (step), press);

  if (travel > 0)
    go_to (self, mt_transform_compose (mt_transform_translation (mt_vec3_scale (direction, travel)),
                                       self->result.motion));

  return travel;
}

/* Where two faces of a flat surface meet exactly, the plane that is met may be only that of their
 * seam. So before it gives up, each plane is tried by itself. */
static gboolean
slip (Move *self, MtVec3 wish)
{
  MtPress press;

  for (int i = 0; self->n_planes > 1 && i < (int) self->n_planes; i++) {
    const MtVec3 step = project (self, wish, i, i);

    if (mt_vec3_length (step) > LEAVING_STEP && try_step (self, step, &press) > LEAVING_STEP)
      return TRUE;
  }

  return FALSE;
}

static void
slide_to (Move *self, MtVec3 target)
{
  self->n_planes = 0;

  for (int i = 0; i < MOST_SLIDES; i++) {
    const MtVec3 wish = mt_vec3_sub (target, get_centre (self));
    const MtVec3 step = self->n_planes < MOST_PLANES ? choose_step (self, wish) : MT_VEC3_ZERO;
    MtPress press;

    if (mt_vec3_length (step) < LEAST_STEP) {
      if (!slip (self, wish))
        return;

      self->n_planes = 0;
      continue;
    }

    if (try_step (self, step, &press) > LEAVING_STEP)
      self->n_planes = 0;

    if (mt_vec3_length (press.normal) > 0) {
      self->planes[self->n_planes++] = press;
      mt_ids_add (self->result.met, press.other);
    }
  }
}

/* Returns what stops it, if anything does. */
static MtPress
turn_to (Move *self, const MtTransform *wanted, double size)
{
  MtPress press = { 0 };

  for (int i = 0; i < MOST_TURNS; i++) {
    const MtVec3 turn = mt_turn_between (&self->result.motion, wanted);
    const MtScrew screw = { get_centre (self), mt_vec3_normalize (turn), mt_vec3_length (turn), 0 };

    if (screw.angle < MT_EPSILON)
      return (MtPress){ 0 };

    const double share = mt_body_cast_turn (self->obstacles, &self->result.motion, &screw, &press);
    const double left = (1 - share) * screw.angle * mt_vec3_distance (press.point, screw.pivot);

    if (share > 0)
      go_to (self, mt_screw_apply (&screw, &self->result.motion, share));
    if (share == 1)
      break;

    mt_ids_add (self->result.met, press.other);
    if (i > 0 && share * screw.angle * size < LEAVING_STEP)
      break;

    slide_to (self, mt_vec3_step (get_centre (self), press.normal,
                                  mt_min (left + LEAVING_STEP, GIVE * size)));
  }

  return press;
}

static double
measure_parts (const MtScene *scene, const GArray *ids, MtVec3 centre)
{
  MtBox box = { centre, centre };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++)
    if (mt_ids_carry (ids, scene, mt_scene_part_at (scene, i)->id))
      box = mt_box_join (box, mt_scene_get_bounds (scene, mt_scene_part_at (scene, i)->id));

  return mt_box_diagonal (box);
}

static MtGuidedMove
guided_new (void)
{
  return (MtGuidedMove){ MT_TRANSFORM_IDENTITY, g_array_new (FALSE, FALSE, sizeof (MtTransform)),
                         g_array_new (FALSE, FALSE, sizeof (MtPress)), mt_ids_new () };
}

/* Every step brings it nearer to the target, so it stays within twice that distance. */
MtGuidedMove
mt_guided_move (const MtScene *scene, const GArray *ids, MtTransform wanted, MtVec3 centre)
{
  const MtVec3 target = mt_transform_point (&wanted, centre);
  const double angle = mt_vec3_length (mt_turn_between (&MT_TRANSFORM_IDENTITY, &wanted));
  const double size = angle >= MT_EPSILON ? measure_parts (scene, ids, centre) : 0;
  const double give = mt_min (MOST_TURNS * (angle * size + LEAVING_STEP), MOST_TURNS * GIVE * size);
  g_autoptr (MtBodyCast) obstacles = mt_body_cast_new (
    scene, ids, 2 * (mt_vec3_distance (centre, target) + 2 * give) + angle * size);
  Move self = { .obstacles = obstacles, .centre = centre, .result = guided_new () };
  const MtPress press = turn_to (&self, &wanted, size);

  slide_to (&self, target);

  g_array_append_vals (self.result.presses, self.planes, self.n_planes);
  if (mt_vec3_length (press.normal) > 0)
    g_array_append_val (self.result.presses, press);

  return self.result;
}

void
mt_guided_clear (MtGuidedMove *guided)
{
  g_clear_pointer (&guided->way, g_array_unref);
  g_clear_pointer (&guided->presses, g_array_unref);
  g_clear_pointer (&guided->met, g_array_unref);
}

void
mt_guided_record (const MtGuidedMove *guided, GArray *frames)
{
  const MtTransform start = g_array_index (frames, MtTransform, frames->len - 1);

  for (guint i = 0; i < guided->way->len; i++)
    g_array_append_vals (frames,
                         (const MtTransform[]){ mt_transform_compose (
                           g_array_index (guided->way, MtTransform, i), start) },
                         1);
}

MtGuidedMove
mt_drag_guide (MtDrag *drag)
{
  drag->is_guided = !mt_drag_scales (drag);

  g_autoptr (MtScene) scene = drag->is_guided ? mt_drag_apply (drag, NULL) : NULL;

  if (!scene)
    return guided_new ();

  if (drag->handle.kind == MT_DRAG_JOINT) {
    drag->reached_value =
      mt_contact_limit_find (scene, g_array_index (drag->parts, MtPartId, 0), drag->amount).value;
    return guided_new ();
  }

  const MtGuidedMove guided = mt_guided_move (
    scene, drag->parts,
    mt_transform_compose (mt_drag_get_motion (drag), mt_transform_invert (drag->reached)),
    mt_transform_point (&drag->reached, drag->handle.kind == MT_DRAG_AROUND
                                          ? drag->handle.frame.origin
                                          : drag->handle.grip));

  drag->reached = mt_transform_straighten (mt_transform_compose (guided.motion, drag->reached));
  return guided;
}
