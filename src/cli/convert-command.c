/* The command that imports and exports robots. */
#include "cli/call.h"
#include "formats/format.h"
#include "formats/xml/assembly.h"

static const char *const format_names[] = { "assembly", NULL };

static MtExit
run_convert (MtCall *call, GError **error)
{
  const char *path = mt_call_argument (call, 1);
  int format = 0;

  if (!mt_call_get_word (call, "to", format_names, &format, error))
    return MT_EXIT_BAD;
  if (!mt_call_option (call, "to") && mt_format_from_path (path) != MT_FORMAT_ASSEMBLY) {
    mt_fail_at (error, path, 0,
                _ ("The name does not tell the format. End it in .xml, or give --to."));
    return MT_EXIT_BAD;
  }
  if (!mt_call_check_other_file (call, path, error) || !mt_assembly_save (call->scene, path, error))
    return MT_EXIT_BAD;

  mt_call_say (call, _ ("Wrote %s."), path);
  json_object_set_string_member (call->json, "file", path);
  json_object_set_string_member (call->json, "format", format_names[format]);
  json_object_set_int_member (call->json, "parts", mt_scene_count_parts (call->scene));
  return MT_EXIT_DONE;
}

static const MtOption convert_options[] = {
  { "to", "assembly", N_ ("The format to write; by default that of OUT's extension"),
    MT_OPTION_ONCE },
  { 0 },
};

const MtCommand mt_convert_commands[] = {
  {
    .name = "convert",
    .arguments = "IN OUT",
    .summary = N_ ("Import a URDF or a jointed VRML robot"),
    .example = "panda.urdf panda.xml",
    .robot = MT_ROBOT_READ,
    .options = convert_options,
    .run = run_convert,
  },
  { 0 },
};
