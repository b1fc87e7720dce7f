#include "ops/joint-group-options.h"

#include "base/text.h"
#include "model/part-pair.h"
#include "ops/call.h"
#include "ops/describe.h"
#include "reach/workspace.h"

gboolean
mt_call_get_arm (const MtCall *call, MtJointGroupSpec *spec, const GArray *locked, GError **error)
{
  *spec = (MtJointGroupSpec){ mt_call_part (call, "TIP"), locked, mt_call_part (call, "with") };

  for (guint i = 0; i < locked->len; i++) {
    const MtPart *part = mt_scene_get_part (call->scene, g_array_index (locked, MtPartId, i));

    if (!mt_part_is_driven (part))
      return mt_refuse (error,
                        _ ("The joint “%s” is fixed or follows others, so it cannot be set."),
                        part->joint.name);
  }

  return spec->partner != spec->tip ||
         mt_refuse (error, _ ("--with takes another tip than “%s” itself."),
                    mt_call_text (call, "TIP"));
}

MtGoal
mt_call_get_goal (const MtCall *call)
{
  return (MtGoal){ mt_call_has (call, "rotate") ? MT_AIM_FRAME : MT_AIM_POSITION,
                   mt_placement_to_frame (
                     mt_call_placement (call, (MtPlacement){ MT_VEC3_ZERO, MT_VEC3_ZERO })) };
}

static void
append_word (GString *command, const char *word)
{
  g_autofree char *quoted = mt_text_quote (word);

  g_string_append_printf (command, " %s", quoted);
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

  for (guint i = 0; call->is_typed && i < pairs->len; i++) {
    const MtPartPair pair = g_array_index (pairs, MtPartPair, i);

    if (pair.first == MT_NO_PART)
      continue;

    if (is_first)
      g_string_append_printf (text, " %s", _ ("If that does no harm, allow it in the assembly:"));

    is_first = FALSE;
    g_string_append (text, "\n  mortise-cli allow");
    append_word (text, call->path);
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
