#include "mating/slot-pull.h"

#include "mating/fit-search.h"

/* A slot reaches as far as it is wide, aside and beyond its end; and to this tilt. */
#define GREATEST_TILT (G_PI / 9)

struct MtSlotPull {
  MtPartId held;
  GHashTable *tried; /* The ids of the parts that have come near. */
  GArray *fits;      /* MtFit. */
};

MtSlotPull *
mt_slot_pull_new (MtPartId held)
{
  return g_memdup2 (&(MtSlotPull){ held, g_hash_table_new (NULL, NULL),
                                   g_array_new (FALSE, FALSE, sizeof (MtFit)) },
                    sizeof (MtSlotPull));
}

void
mt_slot_pull_free (MtSlotPull *self)
{
  g_hash_table_unref (self->tried);
  g_array_unref (self->fits);
  g_free (self);
}

static void
look_around (MtSlotPull *self, const MtScene *scene)
{
  const MtBox own = mt_scene_get_bounds (scene, self->held);

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPartId id = mt_scene_part_at (scene, i)->id;

    if (mt_scene_is_carried_by (scene, id, self->held) ||
        !(mt_box_separation (own, mt_scene_get_bounds (scene, id)) < mt_box_diagonal (own)) ||
        !g_hash_table_add (self->tried, GUINT_TO_POINTER (id)))
      continue;

    g_autoptr (GArray) fits = mt_fit_find (scene, self->held, id, MT_MATE_FIT, NULL, NULL);

    if (fits)
      g_array_append_vals (self->fits, fits->data, fits->len);
  }
}

/* Sets *@drawn, and returns how far aside that is; or INFINITY if the slot does not reach it. */
static double
draw_in (const MtSlotPull *self, const MtScene *scene, const MtFit *fit, const MtTransform *wanted,
         MtTransform *drawn)
{
  const gboolean is_moved = fit->moved == self->held;
  const MtSlot *own = is_moved ? &fit->moved_slot : &fit->still_slot;
  const MtSlot *other = is_moved ? &fit->still_slot : &fit->moved_slot;
  const MtTransform frame = mt_scene_get_frame (scene, is_moved ? fit->still : fit->moved);
  const MtVec3 centre = mt_transform_point (wanted, own->centre);
  const MtVec3 axis = mt_transform_direction (wanted, own->axis);
  const MtVec3 line = mt_transform_direction (&frame, other->axis);
  const MtVec3 way = mt_vec3_sub (mt_transform_point (&frame, other->centre), centre);
  const MtVec3 aside = mt_vec3_step (way, line, -mt_vec3_dot (way, line));
  const MtVec3 tilt =
    mt_vec3_scale (mt_vec3_cross (axis, line), copysign (1, mt_vec3_dot (axis, line)));

  if (mt_vec3_length (aside) > other->diameter || mt_vec3_length (tilt) > sin (GREATEST_TILT) ||
      fabs (mt_vec3_dot (way, line)) > (own->length + other->length) / 2 + other->diameter)
    return INFINITY;

  *drawn = mt_transform_compose (
    mt_transform_rotation_about (centre, tilt, asin (mt_vec3_length (tilt))), *wanted);
  drawn->origin = mt_vec3_add (drawn->origin, aside);
  return mt_vec3_length (aside);
}

MtDrawnIn
mt_slot_pull_apply (MtSlotPull *self, const MtScene *scene, MtTransform wanted,
                    MtMayDrawFunc may_draw, gconstpointer data)
{
  MtDrawnIn best = { .frame = wanted };
  double least = INFINITY;

  look_around (self, scene);
  for (guint i = 0; i < self->fits->len; i++) {
    const MtFit *fit = &g_array_index (self->fits, MtFit, i);
    MtDrawnIn drawn = { wanted, fit->moved == self->held ? fit->still : fit->moved, *fit };
    const double distance = draw_in (self, scene, fit, &wanted, &drawn.frame);

    if (distance < least && (!may_draw || may_draw (drawn.other, data))) {
      best = drawn;
      least = distance;
    }
  }

  return best;
}
