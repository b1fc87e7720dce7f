#include "model/slot.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/tolerance.h"
#include "model/proxies.h"

/* Slots are the same within this share of their size, as after a finer tessellation. */
#define SAMENESS 0.02

#define FEWEST_TEETH 3
#define MOST_TEETH 10000

const char *const mt_slot_type_names[] = { "hole", "shaft", "face",       "socket",
                                           "peg",  "gear",  "inner-gear", NULL };

static gboolean
is_same (const MtSlot *a, const MtSlot *b)
{
  const double slack = SAMENESS * a->diameter + MT_TOUCH_TOLERANCE;

  return a->type == b->type && mt_vec3_distance (a->centre, b->centre) <= slack &&
         fabs (a->diameter - b->diameter) <= slack &&
         mt_vec3_length (mt_vec3_cross (a->axis, b->axis)) <= SAMENESS &&
         (a->type != MT_SLOT_FACE || mt_vec3_dot (a->axis, b->axis) > 0);
}

guint
mt_slots_find (const GArray *slots, const MtSlot *slot)
{
  guint index = 0;

  while (index < slots->len && !is_same (&g_array_index (slots, MtSlot, index), slot))
    index++;
  return index;
}

static void
put (GArray *slots, const MtSlot *slot)
{
  const guint index = mt_slots_find (slots, slot);

  g_array_set_size (slots, MAX (slots->len, index + 1));
  g_array_index (slots, MtSlot, index) = *slot;
}

MtSlot
mt_slot_from_feature (const MtFeature *feature)
{
  return (MtSlot){ .type = (MtSlotType) feature->type,
                   .centre = feature->centre,
                   .axis = feature->axis,
                   .across = mt_vec3_perpendicular (feature->axis),
                   .diameter = feature->diameter,
                   .length = feature->length };
}

MtSlot
mt_slot_new (MtSlotType type, const MtSlot *like)
{
  const MtSlot base =
    like ? *like : (MtSlot){ .axis = { 0, 0, 1 }, .across = { 1, 0, 0 }, .diameter = 10 };
  MtSlot slot = { .type = type,
                  .centre = base.centre,
                  .axis = base.axis,
                  .across = base.across,
                  .diameter = base.diameter };

  if (type != MT_SLOT_FACE)
    slot.length = base.length > 0 ? base.length : base.diameter;
  if (mt_slot_is_rectangular (&slot))
    slot.height = slot.diameter;
  if (mt_slot_is_gear (&slot)) {
    slot.teeth = 20;
    slot.module = 1;
    slot.diameter = slot.teeth * slot.module;
  }

  return slot;
}

const MtRound *
mt_slot_find_round (const MtSlot *slot, const GArray *rounds)
{
  return slot->type <= MT_SLOT_SHAFT
           ? mt_rounds_find (rounds, slot->centre, slot->axis, slot->diameter)
           : NULL;
}

/* That of its feature, which a stored slot does not repeat; or NULL. */
static const MtSizeTolerance *
find_tolerance (const GArray *rounds, const MtSlot *slot)
{
  const MtRound *round = mt_slot_find_round (slot, rounds);

  return round && mt_size_tolerance_is_set (&round->tolerance) ? &round->tolerance : NULL;
}

void
mt_slot_make_exact (MtSlot *slot, const GArray *rounds)
{
  const MtRound *round = mt_slot_find_round (slot, rounds);

  if (!round)
    return;

  const MtVec3 axis = round->frame.axes[MT_AXIS_Z];

  slot->centre = mt_vec3_step (round->frame.origin, axis,
                               mt_transform_local_point (&round->frame, slot->centre).z);
  slot->axis = mt_vec3_scale (axis, copysign (1, mt_vec3_dot (axis, slot->axis)));
  slot->across = mt_vec3_perpendicular (slot->axis);
  slot->diameter = round->diameter;
  slot->tolerance = round->tolerance;
}

/* A vendor's collision shapes are too coarse to have its bolt holes. */
const MtMesh *
mt_part_get_slotted_mesh (const MtPart *part)
{
  return mt_part_is_decimated (part) ? part->matter : mt_part_get_shown_mesh (part);
}

GArray *
mt_part_list_found_slots (const MtPart *part)
{
  const MtMesh *mesh = mt_part_get_slotted_mesh (part);
  const GArray *features = mesh ? mt_mesh_get_features (mesh)->features : NULL;
  g_autoptr (GArray) rounds = mt_part_list_rounds (part);
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (MtSlot));

  for (guint i = 0; features && i < features->len; i++) {
    MtSlot slot = mt_slot_from_feature (&g_array_index (features, MtFeature, i));

    mt_slot_make_exact (&slot, rounds);
    g_array_append_val (slots, slot);
  }

  return slots;
}

GArray *
mt_part_list_slots (const MtPart *part)
{
  GArray *slots = mt_part_list_found_slots (part);
  g_autoptr (GArray) rounds = mt_part_list_rounds (part);

  for (guint i = 0; part->slots && i < part->slots->len; i++) {
    MtSlot slot = g_array_index (part->slots, MtSlot, i);

    slot.tolerance =
      find_tolerance (rounds, &slot) ? *find_tolerance (rounds, &slot) : slot.tolerance;
    put (slots, &slot);
  }

  return slots;
}

GArray *
mt_slots_order (const GArray *slots)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint), slots->len);

  for (int group = 0; group < 3; group++) {
    for (guint i = 0; i < slots->len; i++) {
      const MtSlot *slot = &g_array_index (slots, MtSlot, i);

      if (group == (mt_slot_is_gear (slot) ? 0 : 1 + (slot->type == MT_SLOT_FACE)))
        g_array_append_val (order, i);
    }
  }

  return order;
}

gboolean
mt_part_finds_slot (const MtPart *part, const MtSlot *slot)
{
  g_autoptr (GArray) found = mt_part_list_found_slots (part);

  return mt_slots_find (found, slot) < found->len;
}

MtPartId
mt_slot_get_taker (const MtScene *scene, MtPartId owner, const MtSlot *slot)
{
  const MtPart *partner = mt_scene_get_part (scene, slot->partner);

  return partner && (partner->joint.parent == owner ||
                     mt_scene_get_part (scene, owner)->joint.parent == partner->id)
           ? partner->id
           : MT_NO_PART;
}

MtSlot
mt_slot_move (MtSlot slot, const MtTransform *motion)
{
  slot.centre = mt_transform_point (motion, slot.centre);
  slot.axis = mt_transform_direction (motion, slot.axis);
  slot.across = mt_transform_direction (motion, slot.across);
  return slot;
}

/* Gives the part a list of its own, if it has any. */
static guint
own_slots (MtPart *part)
{
  g_autoptr (GArray) shared = part->slots;

  part->slots = shared ? g_array_copy (shared) : NULL;
  return shared ? shared->len : 0;
}

void
mt_part_scale_slots (MtPart *part, MtVec3 factors)
{
  const MtTransform scaling = mt_transform_scaling (factors);

  for (guint i = own_slots (part); i-- > 0;) {
    MtSlot *slot = &g_array_index (part->slots, MtSlot, i);
    const MtVec3 up = mt_transform_direction (&scaling, mt_vec3_cross (slot->axis, slot->across));

    *slot = mt_slot_move (*slot, &scaling);
    slot->length *= mt_vec3_length (slot->axis);
    slot->diameter *= mt_vec3_length (slot->across);
    slot->module *= mt_vec3_length (slot->across);
    slot->height *= mt_vec3_length (up);
    slot->axis = mt_vec3_normalize (slot->axis);
    slot->across =
      mt_vec3_normalize (mt_vec3_cross (mt_vec3_cross (slot->axis, slot->across), slot->axis));
  }
}

void
mt_part_free_slots (MtPart *part, MtPartId partner)
{
  for (guint i = own_slots (part); i-- > 0;)
    if (g_array_index (part->slots, MtSlot, i).partner == partner)
      g_array_index (part->slots, MtSlot, i).partner = MT_NO_PART;
}

char *
mt_slot_describe_state (const MtScene *scene, MtPartId owner, const MtSlot *slot)
{
  const MtPart *taker = mt_scene_get_part (scene, mt_slot_get_taker (scene, owner, slot));

  return taker ? g_strdup_printf (_ ("taken by “%s”"), taker->name)
               : g_strdup (slot->hidden ? _ ("hidden") : _ ("free"));
}

char *
mt_slot_describe (const MtSlot *slot)
{
  const MtNumberText size = mt_number_rounded (slot->diameter, 3);
  const MtNumberText length = mt_number_rounded (slot->length, 3);

  if (mt_slot_is_gear (slot))
    return g_strdup_printf (slot->type == MT_SLOT_GEAR ? _ ("gear of %u teeth, module %s")
                                                       : _ ("inner gear of %u teeth, module %s"),
                            slot->teeth, mt_number (slot->module).text);
  if (mt_slot_is_rectangular (slot))
    return g_strdup_printf (slot->type == MT_SLOT_PEG ? _ ("peg, %s × %s mm and %s mm long")
                                                      : _ ("socket, %s × %s mm and %s mm long"),
                            size.text, mt_number_rounded (slot->height, 3).text, length.text);
  if (slot->type == MT_SLOT_FACE)
    return g_strdup_printf (_ ("face of %s mm²"),
                            mt_number_rounded (G_PI / 4 * slot->diameter * slot->diameter, 1).text);

  g_autofree char *what =
    g_strdup_printf (slot->type == MT_SLOT_HOLE ? _ ("hole, %s mm across and %s mm long")
                                                : _ ("shaft, %s mm across and %s mm long"),
                     size.text, length.text);
  g_autofree char *tolerance = mt_size_tolerance_spell (&slot->tolerance);

  return g_strjoin (", ", what, tolerance, NULL);
}

static gboolean
check (const MtPart *part, const MtSlot *slot, GError **error)
{
  const MtVec3 sizes = { slot->diameter, slot->height, slot->length };

  if (!mt_vec3_is_within (slot->centre, MT_MAX_MAGNITUDE) ||
      !mt_vec3_is_within (sizes, MT_MAX_MAGNITUDE))
    return mt_refuse (error, _ ("A number for “%s” is beyond the limit of %.0f."), part->name,
                      MT_MAX_MAGNITUDE);
  if (!(mt_vec3_length (slot->axis) > 0.5))
    return mt_refuse (error, _ ("A slot of “%s” has no axis."), part->name);
  if (mt_slot_is_gear (slot) &&
      (slot->teeth < FEWEST_TEETH || slot->teeth > MOST_TEETH || !(slot->module >= MT_MIN_SCALE)))
    return mt_refuse (error,
                      _ ("The gear of “%s” needs from %d to %d teeth, and a module above zero."),
                      part->name, FEWEST_TEETH, MOST_TEETH);
  if (!(slot->diameter >= MT_MIN_SCALE) || slot->length < 0 ||
      slot->height < (mt_slot_is_rectangular (slot) ? MT_MIN_SCALE : 0))
    return mt_refuse (error, _ ("The sizes of a slot of “%s” must be more than zero."), part->name);

  return mt_size_tolerance_check (&slot->tolerance, slot->type == MT_SLOT_HOLE, slot->diameter,
                                  error);
}

/* One that is of unit length as far as a file tells stays as it is, so that it saves the same. */
static MtVec3
to_unit (MtVec3 v)
{
  return fabs (mt_vec3_length (v) - 1) <= 10 * MT_EPSILON ? v : mt_vec3_normalize (v);
}

static GArray *
edit_slots (MtPart *part)
{
  g_autoptr (GArray) shared = part->slots;

  part->slots = shared ? g_array_copy (shared) : g_array_new (FALSE, FALSE, sizeof (MtSlot));
  return part->slots;
}

gboolean
mt_part_put_slot (MtPart *part, MtSlot slot, GError **error)
{
  slot.axis = to_unit (slot.axis);
  if (fabs (mt_vec3_dot (slot.across, slot.axis)) > 10 * MT_EPSILON)
    slot.across = mt_vec3_step (slot.across, slot.axis, -mt_vec3_dot (slot.across, slot.axis));
  slot.across = mt_vec3_length (slot.across) > MT_SAVED_EPSILON ? to_unit (slot.across)
                                                                : mt_vec3_perpendicular (slot.axis);
  if (mt_slot_is_gear (&slot))
    slot.diameter = slot.teeth * slot.module;

  g_autoptr (GArray) rounds = mt_part_list_rounds (part);

  if (find_tolerance (rounds, &slot) || slot.type > MT_SLOT_SHAFT)
    slot.tolerance = (MtSizeTolerance){ 0 };
  if (!check (part, &slot, error))
    return FALSE;
  if (part->slots && mt_slots_find (part->slots, &slot) >= MT_MAX_BODIES)
    return mt_refuse (error, _ ("“%s” has more slots than the limit of %u."), part->name,
                      MT_MAX_BODIES);

  put (edit_slots (part), &slot);
  return TRUE;
}

void
mt_part_remove_slot (MtPart *part, MtSlot slot)
{
  GArray *slots = edit_slots (part);

  if (mt_slots_find (slots, &slot) < slots->len)
    g_array_remove_index (slots, mt_slots_find (slots, &slot));

  slot.hidden = TRUE;
  if (mt_part_finds_slot (part, &slot))
    put (slots, &slot);
}
