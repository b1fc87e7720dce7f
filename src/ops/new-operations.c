/* The operations that start an assembly: empty, or from a Denavit-Hartenberg table. */
#include "formats/csv/dh-table.h"
#include "ops/call.h"
#include "ops/common.h"
#include "ops/groups.h"

#define DH_OPTION                                                                                  \
  MT_OPTION ("dh", INPUT, N_ ("Make an arm from this Denavit-Hartenberg table"), .form = "CSV")
#define MODIFIED_OPTION MT_OPTION ("modified", SWITCH, N_ ("The table has Craig's modified form"))

static gboolean
run_arm (MtCall *call, GError **error)
{
  const guint first = mt_scene_count_parts (call->scene);
  gboolean is_modified = mt_call_has (call, "modified");

  if (mt_call_count_given (call, "dh rows") != 1)
    return mt_refuse (error, _ ("Give one of --dh and --rows."));

  g_autoptr (GArray) joints =
    mt_call_has (call, "dh")
      ? mt_dh_table_load (mt_call_text (call, "dh"), &is_modified, call->warnings, error)
      : mt_dh_table_parse (mt_call_text (call, "rows"), &is_modified, call->warnings, error);

  if (!joints || !mt_call_edit (call, mt_edit_add_dh_arm (call->scene, joints, is_modified, error)))
    return FALSE;

  mt_call_say_parts (call, MT_NO_PART, first);
  return TRUE;
}

static gboolean
run_new (MtCall *call, GError **error)
{
  if (!call->scene && !mt_call_has (call, "force") && g_file_test (call->path, G_FILE_TEST_EXISTS))
    return mt_fail_at (error, call->path, 0,
                       _ ("The file already exists. Add --force to replace it."));

  mt_call_edit (call, mt_scene_new ());
  if (mt_call_has (call, "dh"))
    return mt_call_check_other_file (call, mt_call_text (call, "dh"), error) &&
           run_arm (call, error);

  mt_call_say (call, _ ("%s: an empty assembly"), call->path ? call->path : _ ("robot"));
  return mt_call_check_absent (call, "modified", _ ("It needs --dh."), error);
}

const MtOperation mt_new_operations[] = {
  {
    .name = "new",
    .summary = N_ ("Make an empty assembly, or an arm from its Denavit-Hartenberg table"),
    .label = N_ ("New Assembly"),
    .example = "arm.xml",
    .keys = "With `--dh`, `parts`",
    MT_PARAMETERS (DH_OPTION, MODIFIED_OPTION,
                   MT_OPTION ("force", SWITCH, N_ ("Replace the file if it exists")), ),
    .run = run_new,
    .robot = MT_ROBOT_CREATED,
  },
  {
    .name = "arm",
    .summary = N_ ("Add an arm from its Denavit-Hartenberg table"),
    .label = N_ ("Add Arm"),
    .example = "arm.xml --dh scara.csv",
    .keys = "`parts`",
    MT_PARAMETERS (DH_OPTION,
                   MT_OPTION ("rows", TEXT, N_ ("The table itself, a line for each joint")),
                   MODIFIED_OPTION, ),
    .run = run_arm,
    .robot = MT_ROBOT_EDITED,
  },
  { 0 },
};
