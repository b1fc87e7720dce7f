/* The operations on the features that a user has saved. */
#include "edit/feature-drag.h"
#include "edit/part.h"
#include "edit/shapes.h"
#include "formats/xml/library.h"
#include "model/measures.h"
#include "ops/common.h"
#include "ops/groups.h"
#include "ops/shape-options.h"

static gboolean
run_library (MtCall *call, GError **error)
{
  if (mt_call_has (call, "forget") && !mt_library_forget (mt_call_text (call, "forget"), error))
    return FALSE;

  g_autofree char *folder = mt_library_get_folder ();
  g_auto (GStrv) names = mt_library_list ();
  JsonArray *list = json_array_new ();

  for (char **name = names; *name; name++) {
    mt_call_say (call, "%s", *name);
    json_array_add_string_element (list, *name);
  }

  if (!*names)
    mt_call_say (call, "%s", _ ("No features have been saved. “remember” saves some."));
  json_object_set_array_member (call->json, "features", list);
  json_object_set_string_member (call->json, "folder", folder);
  return TRUE;
}

static gboolean
run_remember (MtCall *call, GError **error)
{
  const MtPart *part = mt_scene_get_part (call->scene, mt_call_part (call, "PART"));
  const guint given = mt_call_count (call, "shape");
  g_autoptr (GArray) shapes = mt_shapes_new ();

  for (guint i = 0; i < (given > 0 ? given : MAX (part->shapes->len, 1)); i++) {
    double number[MT_MOST_NUMBERS] = { i + 1 };

    mt_call_numbers (call, "shape", i, number);
    if (*number > part->shapes->len)
      return mt_refuse (error, _ ("“%s” has no shape %u."), part->name, (guint) *number);

    const MtShape *shape = &g_array_index (part->shapes, MtShape, (guint) *number - 1);

    if (given > 0 || !shape->is_proxy || i == 0)
      mt_shapes_add_copy (shapes, shape);
  }

  if (!mt_library_save (mt_call_text (call, "NAME"), shapes, mt_call_has (call, "force"), error))
    return FALSE;

  mt_call_say (call, _ ("The library now has “%s”."), mt_call_text (call, "NAME"));
  json_object_set_string_member (call->json, "feature", mt_call_text (call, "NAME"));
  json_object_set_int_member (call->json, "shapes", shapes->len);
  return TRUE;
}

/* Each follows the formulas of --at, at its own distance. */
static gboolean
place (const MtCall *call, GArray *shapes, GError **error)
{
  const MtPart *part = mt_scene_find_part (call->scene, mt_call_text (call, "PART"), NULL);
  const gboolean starts_on_top =
    part && mt_shape_kinds[g_array_index (shapes, MtShape, 0).kind].effect == MT_EFFECT_CUTS;
  const MtTransform frame = mt_placement_to_frame (mt_call_placement (
    call, (MtPlacement){ .at = starts_on_top ? mt_part_find_top (part) : MT_VEC3_ZERO }));
  g_auto (GStrv) at = mt_call_formulas (call, "at");

  for (guint i = 0; i < shapes->len; i++) {
    MtShape *shape = &g_array_index (shapes, MtShape, i);
    const MtPlacement placement = mt_placement_from_frame (
      mt_transform_compose (frame, mt_placement_to_frame (shape->placement)));

    if (at && !mt_shape_type_measures (shape, MT_MEASURE_AT, (const char *const *) at,
                                       mt_scene_get_dimensions (call->scene), error))
      return FALSE;
    shape->placement = placement;
  }

  return TRUE;
}

static gboolean
run_insert (MtCall *call, GError **error)
{
  const char *name = mt_call_text (call, "PART");
  g_autoptr (GArray) shapes = mt_library_load (mt_call_text (call, "NAME"), error);

  if (!shapes || !place (call, shapes, error) ||
      (!mt_scene_find_part (call->scene, name, NULL) &&
       !mt_call_edit (call, mt_edit_add (call->scene, name, NULL, error))) ||
      !mt_call_edit (call, mt_edit_add_shapes (call->scene,
                                               mt_scene_find_part (call->scene, name, NULL)->id,
                                               shapes, error)))
    return FALSE;

  mt_call_say_shapes (call, mt_scene_find_part (call->scene, name, NULL));
  return TRUE;
}

const MtOperation mt_library_operations[] = {
  {
    .name = "library",
    .summary = N_ ("List the features that you have saved"),
    .example = "--forget nema17",
    .keys = "`features`: their names; `folder`",
    MT_PARAMETERS (MT_OPTION ("forget", TEXT, N_ ("Delete this one")), ),
    .run = run_library,
  },
  {
    .name = "remember",
    .summary = N_ ("Save features of a part to your library, as one"),
    .example = "arm.xml plate nema17 --shape 2 --shape 3",
    .keys = "`feature`, `shapes`: how many",
    MT_PARAMETERS (
      MT_PART_ARGUMENT, MT_ARGUMENT ("NAME", TEXT, MT_REQUIRED),
      MT_OPTION ("shape", COUNT,
                 N_ ("The number of one to save; by default all. The first is their origin"),
                 .flags = MT_REPEATED),
      MT_OPTION ("force", SWITCH, N_ ("Replace one of that name")), ),
    .run = run_remember,
    .robot = MT_ROBOT_READ,
    .takes_failures = TRUE,
  },
  {
    .name = "insert",
    .summary = N_ ("Add a feature from your library to a part"),
    .label = N_ ("Change Shape"),
    .example = "arm.xml bracket nema17 --at 30,0,4",
    .keys = "Those of `shape`",
    MT_PARAMETERS (
      MT_ARGUMENT ("PART", TEXT, MT_REQUIRED), MT_ARGUMENT ("NAME", TEXT, MT_REQUIRED),
      MT_OPTION ("at", POINT, N_ ("Its origin, in the part's frame"), .flags = MT_FORMULAS),
      MT_OPTION (
        "rotate", ROTATION,
        N_ ("Roll, pitch and yaw: turns about the fixed x, y and z axes, in that order")), ),
    .run = run_insert,
    .robot = MT_ROBOT_EDITED,
    .reads_library = TRUE,
  },
  { 0 },
};
