/* The operation that lists and edits a part's slots. */
#include "base/number.h"
#include "edit/slot.h"
#include "model/slot.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/describe.h"
#include "ops/groups.h"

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

  mt_json_add_tolerance (object, &slot->tolerance, slot->diameter);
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
  const char *others =
    mt_slot_is_rectangular (slot) ? "diameter teeth module" : "size across teeth module";

  return mt_call_check_absent (call, mt_slot_is_gear (slot) ? "diameter size" : others,
                               _ ("A slot of this type has no such measure."), error);
}

static gboolean
get_tolerance (const MtCall *call, MtSlot *slot, GError **error)
{
  if (slot->type > MT_SLOT_SHAFT)
    return mt_call_check_absent (call, "tolerance", _ ("A slot of this type has no such measure."),
                                 error);

  return !mt_call_has (call, "tolerance") ||
         mt_size_tolerance_parse (mt_call_text (call, "tolerance"), slot->type == MT_SLOT_HOLE,
                                  slot->diameter, &slot->tolerance, error);
}

/* Overrides in @slot, which is in their frame, what the options give. */
static gboolean
get_slot (const MtCall *call, MtSlot *slot, GError **error)
{
  double size[MT_MOST_NUMBERS] = { mt_call_number (call, "diameter", slot->diameter),
                                   slot->height };

  mt_call_numbers (call, "size", 0, size);
  slot->type = (MtSlotType) mt_call_choice (call, "add", (int) slot->type);
  slot->centre = mt_call_vec3 (call, "at", slot->centre);
  slot->axis = mt_call_vec3 (call, "axis", slot->axis);
  slot->across = mt_call_vec3 (call, "across", slot->across);
  slot->length = mt_call_number (call, "length", slot->length);
  slot->teeth = (guint) mt_call_number (call, "teeth", slot->teeth);
  slot->module = mt_call_number (call, "module", slot->module);
  slot->diameter = size[0];
  slot->height = mt_slot_is_rectangular (slot) ? size[1] : 0;
  slot->hidden = FALSE;
  return check_sizes_apply (call, slot, error) && get_tolerance (call, slot, error);
}

static gboolean
edit_slots (MtCall *call, MtPartId id, GError **error)
{
  const MtTransform frame =
    mt_scene_get_frame (call->scene, mt_call_has (call, "in-part") ? MT_NO_PART : id);
  const MtTransform back = mt_transform_invert (frame);
  g_autoptr (GArray) slots = mt_part_list_slots (mt_scene_get_part (call->scene, id));
  const guint wishes = mt_call_count_given (call, "add edit hide");
  const char *numbered = mt_call_has (call, "hide") ? "hide" : "edit";
  const guint number = (guint) mt_call_number (call, numbered, 0);

  if (wishes > 1)
    return mt_refuse (error, _ ("Give only one of --add, --edit and --hide."));
  if (mt_call_count_given (call, "add edit") == 0 &&
      !mt_call_check_absent (call,
                             "at axis across in-part diameter size length teeth module tolerance",
                             _ ("It needs --add or --edit."), error))
    return FALSE;
  if (number > slots->len)
    return mt_refuse (error, _ ("--%s takes a whole number from %.0f to %.0f, not “%s”."), numbered,
                      1.0, (double) slots->len, mt_call_text (call, numbered));

  const MtSlot *old = number > 0 ? &g_array_index (slots, MtSlot, number - 1) : NULL;
  MtSlot slot =
    mt_slot_move (old ? *old : (MtSlot){ .axis = { 0, 0, 1 }, .across = { 1, 0, 0 } }, &frame);

  if (!get_slot (call, &slot, error))
    return FALSE;

  slot = mt_slot_move (slot, &back);

  g_autoptr (GArray) rounds = mt_part_list_rounds (mt_scene_get_part (call->scene, id));
  const MtRound *round = mt_slot_find_round (&slot, rounds);

  if (round && mt_size_tolerance_is_set (&round->tolerance) &&
      !mt_call_check_absent (call, "tolerance", _ ("Its feature has one. Change that."), error))
    return FALSE;

  return wishes == 0 ||
         mt_call_edit (call, mt_edit_slot (call->scene, id, old,
                                           mt_call_has (call, "hide") ? NULL : &slot, error));
}

static gboolean
run_slots (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!edit_slots (call, id, error))
    return FALSE;
  if (call->is_quiet)
    return TRUE;

  const MtTransform frame = mt_scene_get_frame (call->scene, id);
  g_autoptr (GArray) slots = mt_part_list_slots (mt_scene_get_part (call->scene, id));
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < slots->len; i++) {
    const MtSlot slot = mt_slot_move (g_array_index (slots, MtSlot, i), &frame);

    json_array_add_object_element (list, json_slot (call->scene, id, &slot));
  }

  say_slots (call, id, slots);
  json_object_set_array_member (call->json, "slots", list);
  return TRUE;
}

const MtOperation mt_slot_operations[] = {
  {
    .name = "slots",
    .summary = N_ ("List a part's slots, or add, change or hide one"),
    .label = N_ ("Change Slot"),
    .example = "train.xml sun --add gear --teeth 36 --module 2 --length 10",
    .keys =
      "`slots`: a list of `type`, `centre`, `axis`, `diameter` or `width` and `height`, `length`, `hidden`, `taken_by`; with a tolerance also `tolerance`, `limits`; of a gear also `teeth`, `module`",
    MT_PARAMETERS (
      MT_PART_ARGUMENT,
      MT_OPTION ("add", CHOICE, N_ ("Add a slot of this type"), MT_CHOICES (mt_slot_type_names)),
      MT_OPTION ("edit", COUNT, N_ ("Change the slot with this number, and show it again")),
      MT_OPTION ("hide", COUNT, N_ ("Hide it, or remove it if it was added")),
      MT_OPTION ("at", POINT, N_ ("The middle of its axis; by default the part's origin")),
      MT_OPTION ("axis", DIRECTION, N_ ("The direction of the axis; by default the part's z")),
      MT_OPTION ("across", DIRECTION, N_ ("The direction of a rectangle's width, or of a tooth")),
      MT_OPTION ("in-part", SWITCH, N_ ("Take these in the part's frame")),
      MT_OPTION ("diameter", LENGTH, N_ ("Of a hole, a shaft or a face")), MT_TOLERANCE_OPTION,
      MT_OPTION ("size", LENGTH, N_ ("Of a socket or a peg"), .form = "W,H"),
      MT_OPTION ("length", LENGTH, N_ ("Along the axis")),
      MT_OPTION ("teeth", COUNT, N_ ("Of a gear")),
      MT_OPTION ("module", LENGTH, N_ ("A gear's pitch diameter for each tooth")), ),
    .run = run_slots,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};
