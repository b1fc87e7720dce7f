/* The command that lists and edits a part's slots. */
#include "base/number.h"
#include "cli/call.h"
#include "cli/describe.h"
#include "edit/slot.h"
#include "model/slot.h"

/* The text lists so many faces at most, and none under this share of the largest one's area. */
#define MOST_FACES 24
#define SMALLEST_FACE 0.01

static void
say_slot (MtCall *call, MtPartId id, const MtSlot *slot, guint number)
{
  const MtTransform frame = mt_scene_get_frame (call->scene, id);
  const MtVec3 centre = mt_transform_point (&frame, slot->centre);
  g_autofree char *what = mt_slot_describe (slot);
  g_autofree char *state = mt_slot_describe_state (call->scene, id, slot);

  mt_call_say (call, _ ("%u: %s, at %s, %s, %s; %s"), number, what,
               mt_number_rounded (centre.x, 3).text, mt_number_rounded (centre.y, 3).text,
               mt_number_rounded (centre.z, 3).text, state);
}

/* Faces are found from the largest down. Those that the user has changed are always listed. */
static void
say_slots (MtCall *call, MtPartId id, const GArray *slots)
{
  const GArray *stored = mt_scene_get_part (call->scene, id)->slots;
  double largest = 0;
  guint faces = 0;
  guint left_out = 0;

  for (guint i = 0; i < slots->len; i++) {
    const MtSlot *slot = &g_array_index (slots, MtSlot, i);
    const gboolean is_stored = stored && mt_slots_find (stored, slot) < stored->len;
    gboolean is_small = FALSE;

    if (slot->type == MT_SLOT_FACE) {
      largest = mt_max (largest, slot->diameter);
      is_small = ++faces > MOST_FACES || slot->diameter < sqrt (SMALLEST_FACE) * largest;
    }

    if (is_small && !is_stored)
      left_out++;
    else
      say_slot (call, id, slot, i + 1);
  }

  if (left_out > 0)
    mt_call_say (call, _ ("Smaller faces, which only --json lists: %u"), left_out);
}

static JsonObject *
json_slot (const MtScene *scene, MtPartId id, const MtSlot *slot)
{
  const MtPart *taker = mt_scene_get_part (scene, mt_slot_get_taker (scene, id, slot));
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "type", mt_slot_type_names[slot->type]);
  json_object_set_array_member (object, "centre", mt_json_vec3 (slot->centre));
  json_object_set_array_member (object, "axis", mt_json_vec3 (slot->axis));
  json_object_set_double_member (object, mt_slot_is_rectangular (slot) ? "width" : "diameter",
                                 slot->diameter);
  json_object_set_double_member (object, "length", slot->length);
  json_object_set_boolean_member (object, "hidden", slot->hidden);
  json_object_set_string_member (object, "taken_by", taker ? taker->name : NULL);

  if (mt_slot_is_rectangular (slot))
    json_object_set_double_member (object, "height", slot->height);
  if (mt_slot_is_gear (slot)) {
    json_object_set_int_member (object, "teeth", slot->teeth);
    json_object_set_double_member (object, "module", slot->module);
  }

  return object;
}

static gboolean
check_sizes_apply (const MtCall *call, const MtSlot *slot, GError **error)
{
  static const char *const not_round[] = { "size", "across", "teeth", "module", NULL };
  static const char *const not_rectangular[] = { "diameter", "teeth", "module", NULL };
  static const char *const not_toothed[] = { "diameter", "size", NULL };
  const char *const *others = mt_slot_is_rectangular (slot) ? not_rectangular : not_round;

  return mt_call_check_absent (call, mt_slot_is_gear (slot) ? not_toothed : others,
                               _ ("A slot of this type has no such measure."), error);
}

/* Overrides in @slot, which is in the world frame, what the options give. */
static gboolean
get_slot (const MtCall *call, MtSlot *slot, GError **error)
{
  int type = (int) slot->type;
  double size[] = { slot->diameter, slot->height };

  if (!mt_call_get_word (call, "add", mt_slot_type_names, &type, error) ||
      !mt_call_get_vec3 (call, "at", &slot->centre, error) ||
      !mt_call_get_vec3 (call, "axis", &slot->axis, error) ||
      !mt_call_get_vec3 (call, "across", &slot->across, error) ||
      !mt_call_get_numbers (call, "diameter", "MM", size, error) ||
      !mt_call_get_numbers (call, "size", "W,H", size, error) ||
      !mt_call_get_numbers (call, "length", "MM", &slot->length, error) ||
      !mt_call_get_count (call, "teeth", G_MAXINT, &slot->teeth, error) ||
      !mt_call_get_numbers (call, "module", "MM", &slot->module, error))
    return FALSE;

  slot->type = (MtSlotType) type;
  slot->diameter = size[0];
  slot->height = mt_slot_is_rectangular (slot) ? size[1] : 0;
  slot->hidden = FALSE;
  return check_sizes_apply (call, slot, error);
}

/* Refuses the options that would otherwise be lost without a word. */
static gboolean
check_no_sizes (const MtCall *call, GError **error)
{
  static const char *const names[] = { "at",   "axis",   "across", "diameter",
                                       "size", "length", "teeth",  "module" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (mt_call_option (call, names[i]))
      return mt_refuse (error, _ ("--%s needs --add or --edit."), names[i]);

  return TRUE;
}

static gboolean
edit_slots (MtCall *call, MtPartId id, GError **error)
{
  const MtTransform frame = mt_scene_get_frame (call->scene, id);
  const MtTransform back = mt_transform_invert (frame);
  g_autoptr (GArray) slots = mt_part_list_slots (mt_scene_get_part (call->scene, id));
  const int wishes = !!mt_call_option (call, "add") + !!mt_call_option (call, "edit") +
                     !!mt_call_option (call, "hide");
  guint number = 0;

  if (wishes > 1)
    return mt_refuse (error, _ ("Give only one of --add, --edit and --hide."));
  if (!mt_call_option (call, "add") && !mt_call_option (call, "edit") &&
      !check_no_sizes (call, error))
    return FALSE;
  if (!mt_call_get_count (call, "edit", slots->len, &number, error) ||
      !mt_call_get_count (call, "hide", slots->len, &number, error))
    return FALSE;

  const MtSlot *old = number > 0 ? &g_array_index (slots, MtSlot, number - 1) : NULL;
  MtSlot slot =
    mt_slot_move (old ? *old : (MtSlot){ .axis = { 0, 0, 1 }, .across = { 1, 0, 0 } }, &frame);

  if (!get_slot (call, &slot, error))
    return FALSE;

  slot = mt_slot_move (slot, &back);
  return wishes == 0 ||
         mt_call_edit (call, mt_edit_slot (call->scene, id, old,
                                           mt_call_option (call, "hide") ? NULL : &slot, error));
}

static MtExit
run_slots (MtCall *call, GError **error)
{
  MtPartId id;

  if (!mt_call_find_part (call, 1, &id, error) || !edit_slots (call, id, error))
    return MT_EXIT_BAD;

  const MtTransform frame = mt_scene_get_frame (call->scene, id);
  g_autoptr (GArray) slots = mt_part_list_slots (mt_scene_get_part (call->scene, id));
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < slots->len; i++) {
    const MtSlot slot = mt_slot_move (g_array_index (slots, MtSlot, i), &frame);

    json_array_add_object_element (list, json_slot (call->scene, id, &slot));
  }

  say_slots (call, id, slots);
  json_object_set_array_member (call->json, "slots", list);
  return MT_EXIT_DONE;
}

static const MtOption slots_options[] = {
  { "add", "hole|shaft|face|socket|peg|gear|inner-gear", N_ ("Add a slot of this type"),
    MT_OPTION_ONCE },
  { "edit", "N", N_ ("Change the slot with this number, and show it again"), MT_OPTION_ONCE },
  { "hide", "N", N_ ("Hide it, or remove it if it was added"), MT_OPTION_ONCE },
  { "at", "X,Y,Z", N_ ("The middle of its axis; by default the part's origin"), MT_OPTION_ONCE },
  { "axis", "X,Y,Z", N_ ("The direction of the axis; by default the part's z"), MT_OPTION_ONCE },
  { "across", "X,Y,Z", N_ ("The direction of a rectangle's width, or of a tooth"), MT_OPTION_ONCE },
  { "diameter", "MM", N_ ("Of a hole, a shaft or a face"), MT_OPTION_ONCE },
  { "size", "W,H", N_ ("Of a socket or a peg"), MT_OPTION_ONCE },
  { "length", "MM", N_ ("Along the axis"), MT_OPTION_ONCE },
  { "teeth", "N", N_ ("Of a gear"), MT_OPTION_ONCE },
  { "module", "MM", N_ ("A gear's pitch diameter for each tooth"), MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_slot_commands[] = {
  {
    .name = "slots",
    .arguments = "ROBOT PART",
    .summary = N_ ("List a part's slots, or add, change or hide one"),
    .example = "train.xml sun --add gear --teeth 36 --module 2 --length 10",
    .robot = MT_ROBOT_EDITED,
    .options = slots_options,
    .run = run_slots,
  },
  { 0 },
};
