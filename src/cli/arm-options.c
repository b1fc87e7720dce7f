#include "cli/arm-options.h"

#include "cli/call.h"
#include "cli/describe.h"
#include "model/ids.h"
#include "model/part-pair.h"
#include "reach/workspace.h"

gboolean
mt_call_get_arm (const MtCall *call, MtJointGroupSpec *spec, GArray *locked, GError **error)
{
  *spec = (MtJointGroupSpec){ .locked = locked };

  for (guint i = 0; mt_call_option_at (call, "lock", i); i++) {
    const MtPart *part =
      mt_scene_find_joint (call->scene, mt_call_option_at (call, "lock", i), error);

    if (!part)
      return FALSE;
    if (!mt_part_is_driven (part))
      return mt_refuse (error,
                        _ ("The joint “%s” is fixed or follows others, so it cannot be set."),
                        part->joint.name);

    mt_ids_add (locked, part->id);
  }

  return mt_call_find_part (call, 1, &spec->tip, error) &&
         mt_call_get_part (call, "with", &spec->partner, error) &&
         (spec->partner != spec->tip ||
          mt_refuse (error, _ ("--with takes another tip than “%s” itself."),
                     mt_call_argument (call, 1)));
}

static void
append_word (GString *command, const char *word)
{
  g_autofree char *quoted = g_shell_quote (word);

  g_string_append_printf (
    command, " %s", g_regex_match_simple ("^[\\w./-]+$", word, G_REGEX_RAW, 0) ? word : quoted);
}

void
mt_call_say_faults (MtCall *call, const MtFaults *faults, gboolean is_fatal)
{
  const GArray *pairs = faults->pairs;
  g_autofree char *reason = pairs->len > 0
                              ? mt_faults_describe (call->scene, faults)
                              : g_strdup (_ ("No pose without a collision was found."));
  g_autoptr (GString) text = g_string_new (reason);
  gboolean is_first = TRUE;

  for (guint i = 0; i < pairs->len; i++) {
    const MtPartPair pair = g_array_index (pairs, MtPartPair, i);

    if (pair.first == MT_NO_PART)
      continue;

    if (is_first)
      g_string_append_printf (text, " %s", _ ("If that does no harm, allow it in the assembly:"));

    is_first = FALSE;
    g_string_append (text, "\n  mortise-cli allow");
    append_word (text, mt_call_argument (call, 0));
    append_word (text, mt_scene_get_part (call->scene, pair.first)->name);
    append_word (text, mt_scene_get_part (call->scene, pair.second)->name);
  }

  if (is_fatal) {
    mt_call_say (call, "%s", text->str);
    json_object_set_string_member (call->json, "reason", reason);
  } else if (pairs->len > 0) {
    mt_warn_at (call->warnings, NULL, 0, "%s", text->str);
  }

  json_object_set_array_member (call->json, "pairs", mt_json_pairs (call->scene, pairs));
}
