/* The operations on the files that parts are made of. */
#include "base/number.h"
#include "document/replace.h"
#include "edit/part.h"
#include "formats/format.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

/* With @is_cad, only STEP and IGES files count. */
static gboolean
have_files (const MtScene *scene, const GArray *ids, gboolean is_cad)
{
  for (guint i = 0; i < ids->len; i++) {
    const GArray *shapes = mt_scene_get_part (scene, g_array_index (ids, MtPartId, i))->shapes;

    for (guint k = 0; k < shapes->len; k++) {
      const char *path = g_array_index (shapes, MtShape, k).path;

      if (path && (!is_cad || mt_format_is_cad (mt_format_from_path (path))))
        return TRUE;
    }
  }

  return FALSE;
}

static gboolean
run_unit (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");
  double unit = 1;

  if (!mt_call_get_unit (call, &unit, error))
    return FALSE;
  if (!have_files (call->scene, ids, FALSE))
    return mt_refuse (error, _ ("None of these parts has a file."));

  mt_call_say (call, _ ("One unit of the files is %s mm."), mt_number (unit).text);
  json_object_set_double_member (call->json, "unit", unit);
  return mt_call_edit (call, mt_edit_set_unit (call->scene, ids, unit, error));
}

static gboolean
run_replace (MtCall *call, GError **error)
{
  const MtPartId id = mt_call_part (call, "PART");

  if (!mt_call_edit (call, mt_replace_file (call->scene, id, mt_call_text (call, "FILE"),
                                            call->warnings, error)))
    return FALSE;

  mt_call_say_place (call, id);
  return TRUE;
}

static gboolean
run_refine (MtCall *call, GError **error)
{
  g_autoptr (GArray) ids = mt_call_parts (call, "PART");
  const MtPartReading reading = { (MtFineness) mt_call_choice (call, "fineness", 0),
                                  &call->progress, call->warnings, TRUE };

  if (!have_files (call->scene, ids, TRUE))
    return mt_refuse (error, _ ("Only STEP and IGES files are cut into triangles."));
  if (!mt_call_edit (call, mt_refine_parts (call->scene, ids, reading, error)))
    return FALSE;

  for (guint i = 0; i < ids->len; i++) {
    const MtPart *part = mt_scene_get_part (call->scene, g_array_index (ids, MtPartId, i));
    const MtMesh *mesh = mt_part_get_shown_mesh (part);

    g_string_append_printf (call->text, "%s: ", part->name);
    mt_call_say (call, _ ("Triangles: %u"), mesh ? mesh->n_faces : 0);
  }

  json_object_set_string_member (call->json, "fineness", mt_fineness_names[reading.fineness]);
  return TRUE;
}

const MtOperation mt_part_file_operations[] = {
  {
    .name = "unit",
    .summary = N_ ("Set the unit of the parts' files"),
    .label = N_ ("Change Unit"),
    .example = "arm.xml j3 j4 --unit cm",
    .keys = "`unit`",
    MT_PARAMETERS (MT_PARTS_ARGUMENT,
                   MT_OPTION ("unit", TEXT, N_ ("The files' unit"),
                              .form = "mm|cm|m|in|MM_PER_UNIT", .flags = MT_REQUIRED), ),
    .run = run_unit,
    .robot = MT_ROBOT_EDITED,
  },
  {
    .name = "replace",
    .summary = N_ ("Give a part another file, or find one that is missing"),
    .label = N_ ("Replace File"),
    .example = "arm.xml j4 new/j4.step",
    .keys = "`part`, `frame`",
    MT_PARAMETERS (MT_PART_ARGUMENT, MT_ARGUMENT ("FILE", INPUT, MT_REQUIRED), ),
    .run = run_replace,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  {
    .name = "refine",
    .summary = N_ ("Cut the parts' STEP and IGES files into triangles anew"),
    .label = N_ ("Change Fineness"),
    .example = "arm.xml housing --fineness fine",
    .keys = "`fineness`",
    MT_PARAMETERS (MT_PARTS_ARGUMENT,
                   MT_OPTION ("fineness", CHOICE,
                              N_ ("How closely triangles follow a STEP or IGES file"),
                              MT_CHOICES (mt_fineness_names), .flags = MT_REQUIRED), ),
    .run = run_refine,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  { 0 },
};
