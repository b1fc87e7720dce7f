/* The operations that copy parts. */
#include "edit/layout.h"
#include "model/ids.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

static gboolean
copy (MtCall *call, MtCopyKind kind, GError **error)
{
  const guint first = mt_scene_count_parts (call->scene);
  g_autoptr (GArray) originals = mt_call_parts (call, "PART");
  g_autoptr (GArray) copies = mt_ids_new ();
  JsonArray *names = json_array_new ();

  json_object_set_array_member (call->json, "copies", names);
  if (!mt_call_edit (call, mt_layout_copy (call->scene, originals, kind,
                                           (MtAxis) mt_call_choice (call, "axis", MT_AXIS_Y),
                                           copies, error)))
    return FALSE;

  for (guint i = 0; i < copies->len; i++)
    json_array_add_string_element (
      names, mt_scene_get_part (call->scene, g_array_index (copies, MtPartId, i))->name);

  mt_call_say (call, "%s", _ ("The new parts:"));
  mt_call_say_parts (call, MT_NO_PART, first);
  return TRUE;
}

static gboolean
run_duplicate (MtCall *call, GError **error)
{
  return copy (call, mt_call_has (call, "limb") ? MT_COPY_LIMB : MT_COPY_PART, error);
}

static gboolean
run_mirror (MtCall *call, GError **error)
{
  return copy (call, MT_COPY_MIRRORED_LIMB, error);
}

const MtOperation mt_copy_operations[] = {
  {
    .name = "duplicate",
    .summary = N_ ("Copy parts, and set the copies beside them"),
    .label = N_ ("Duplicate"),
    .example = "hand.xml finger --limb",
    .keys = "`copies`: those of the parts that were named; `parts`: all that are new",
    MT_PARAMETERS (MT_PARTS_ARGUMENT,
                   MT_OPTION ("limb", SWITCH, N_ ("Also copy all that hangs on it")), ),
    .run = run_duplicate,
    .robot = MT_ROBOT_EDITED,
  },
  {
    .name = "mirror",
    .summary = N_ ("Copy limbs as their mirror images"),
    .label = N_ ("Mirror Limb"),
    .example = "robot.xml 'left shoulder'",
    .keys = "`copies`: those of the parts that were named; `parts`: all that are new",
    MT_PARAMETERS (
      MT_PARTS_ARGUMENT,
      MT_OPTION (
        "axis", CHOICE,
        N_ (
          "The mirror plane's normal, in the root's frame; by default y, which swaps left and right"),
        MT_CHOICES (mt_axis_names)), ),
    .run = run_mirror,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};
