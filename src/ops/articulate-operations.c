/* The operation that finds the links and joints of an assembly. */
#include "base/number.h"
#include "edit/split.h"
#include "ops/describe.h"
#include "ops/groups.h"
#include "ops/record-proposal.h"
#include "ops/run.h"

/* The share of the time that goes to finding, before the links are made. */
#define FOUND 0.85

static JsonArray *
describe_parts (const MtScene *scene, const GArray *ids)
{
  JsonArray *names = json_array_new ();

  for (guint i = 0; i < ids->len; i++)
    json_array_add_string_element (
      names, mt_scene_get_part (scene, g_array_index (ids, MtPartId, i))->name);

  return names;
}

static JsonObject *
describe_candidate (const MtJointCandidate *candidate)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "type", mt_joint_type_names[candidate->type]);
  json_object_set_array_member (object, "axis", mt_json_vec3 (candidate->line.axis));
  json_object_set_array_member (object, "pivot", mt_json_vec3 (candidate->line.pivot));
  json_object_set_double_member (object, "confidence", round (100 * candidate->confidence) / 100);
  json_object_set_string_member (object, "evidence", candidate->evidence);
  return object;
}

static JsonObject *
describe_joint (const MtProposal *proposal, const MtProposedJoint *joint)
{
  const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);
  const MtJoint typed = { .type = chosen->type };
  const double limits[] = { mt_describe_in_user_units (&typed, joint->limits.from),
                            mt_describe_in_user_units (&typed, joint->limits.to) };
  JsonObject *object = describe_candidate (chosen);

  json_object_set_string_member (object, "name", joint->name);
  json_object_set_string_member (object, "parent",
                                 mt_proposal_get_link (proposal, joint->parent)->name);
  json_object_set_string_member (object, "child",
                                 mt_proposal_get_link (proposal, joint->child)->name);
  if (mt_joint_type_has_limits (chosen->type))
    json_object_set_array_member (object, "limits", mt_json_numbers (limits, 2));

  return object;
}

static void
describe_proposal (MtCall *call, const MtProposal *proposal)
{
  JsonObject *links = json_object_new ();
  JsonArray *joints = json_array_new ();
  JsonArray *candidates = json_array_new ();

  for (guint i = 0; proposal && i < proposal->links->len; i++) {
    const MtProposedLink *link = mt_proposal_get_link (proposal, i);

    json_object_set_array_member (links, link->name, describe_parts (call->scene, link->parts));
  }

  for (guint i = 0; proposal && i < proposal->joints->len; i++) {
    const MtProposedJoint *joint = mt_proposal_get_joint (proposal, i);

    json_array_add_object_element (joints, describe_joint (proposal, joint));

    for (guint k = 0; k < joint->candidates->len; k++) {
      JsonObject *object =
        describe_candidate (&g_array_index (joint->candidates, MtJointCandidate, k));

      json_object_set_string_member (object, "joint", joint->name);
      json_array_add_object_element (candidates, object);
    }
  }

  json_object_set_object_member (call->json, "links", links);
  json_object_set_array_member (call->json, "joints", joints);
  json_object_set_array_member (call->json, "candidates", candidates);
  json_object_set_array_member (call->json, "loose",
                                proposal ? describe_parts (call->scene, proposal->strays)
                                         : json_array_new ());
}

static void
say_link (MtCall *call, const MtProposedLink *link)
{
  const char *first =
    mt_scene_get_part (call->scene, g_array_index (link->parts, MtPartId, 0))->name;
  const guint more = link->parts->len - 1;

  if (more == 0)
    mt_call_say (call, "%s: %s", link->name, first);
  else
    mt_call_say (
      call,
      g_dngettext (GETTEXT_PACKAGE, "%s: %s and %u more part", "%s: %s and %u more parts", more),
      link->name, first, more);
}

static void
say_joint (MtCall *call, const MtProposal *proposal, const MtProposedJoint *joint)
{
  const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);
  g_autofree char *from = mt_joint_type_format (chosen->type, joint->limits.from);
  g_autofree char *to = mt_joint_type_format (chosen->type, joint->limits.to);
  g_autofree char *limits = g_strdup_printf (_ ("%s to %s"), from, to);
  const gboolean has_limits = mt_joint_type_has_limits (chosen->type);

  mt_call_say (call, _ ("  on %s by %s (%s%s%s), %u%% sure"),
               mt_proposal_get_link (proposal, joint->parent)->name, joint->name,
               mt_joint_type_names[chosen->type], has_limits ? ", " : "", has_limits ? limits : "",
               (guint) round (100 * chosen->confidence));
  mt_call_say (call, "  %s", chosen->evidence);
}

static void
say_proposal (MtCall *call, const MtProposal *proposal)
{
  g_autofree char *loops = mt_proposal_describe_loops (proposal);

  if (loops)
    mt_warn_at (call->warnings, NULL, 0, "%s", loops);

  for (guint i = 0; i < proposal->links->len; i++) {
    say_link (call, mt_proposal_get_link (proposal, i));
    if (i > 0)
      say_joint (call, proposal, mt_proposal_get_joint (proposal, i - 1));
  }

  if (proposal->strays->len > 0)
    say_link (call,
              &(MtProposedLink){ _ ("Left loose, as they touch no link"), proposal->strays, 0 });
}

static gboolean
carry_out (MtCall *call, const MtProposal *proposal, GError **error)
{
  const MtProgress stage = mt_progress_stage (&call->progress, FOUND, 1);
  g_autoptr (MtScript) script = mt_script_new ();

  mt_record_proposal (script, call->scene, proposal);

  g_autoptr (MtRun) run = mt_run_new (script, 0);

  mt_run_execute (run, call->scene, call->path, &stage);
  if (run->error) {
    g_propagate_error (error, g_steal_pointer (&run->error));
    return FALSE;
  }

  g_ptr_array_extend (call->warnings, run->warnings, (GCopyFunc) (GCallback) g_strdup, NULL);
  return mt_call_edit (call, mt_scene_ref (run->scene));
}

static gboolean
run_articulate (MtCall *call, GError **error)
{
  const MtProgress stage = mt_progress_stage (&call->progress, 0, FOUND);
  const MtPart *only =
    mt_scene_count_parts (call->scene) == 1 ? mt_scene_part_at (call->scene, 0) : NULL;
  const MtPartId base = only ? MT_NO_PART : mt_call_part (call, "base");
  g_autoptr (GError) refusal = NULL;

  if (only && mt_part_count_bodies (only) > 1 &&
      !mt_call_edit (call, mt_edit_split (call->scene, only->id, error)))
    return FALSE;

  g_autoptr (MtProposal) proposal = mt_proposal_find (call->scene, base, &stage, &refusal);

  if (!mt_call_go_on (call, FOUND, error))
    return FALSE;

  describe_proposal (call, proposal);

  if (!proposal) {
    mt_call_say (call, "%s", refusal->message);
    json_object_set_string_member (call->json, "reason", refusal->message);
    return mt_call_answer_no (call);
  }

  say_proposal (call, proposal);
  return mt_call_has (call, "dry-run") || carry_out (call, proposal, error);
}

const MtOperation mt_articulate_operations[] = {
  {
    .name = "articulate",
    .summary = N_ ("Find the links and joints that the loose parts make, from their shapes"),
    .label = N_ ("Find Joints"),
    .example = "arm.xml --base Base",
    .keys =
      "`links`: the parts that each was made of; `joints`: a list of `name`, `type`, `parent`, "
      "`child`, `axis`, `pivot`, `limits`, `confidence`, `evidence`; `candidates`: a list of "
      "`joint`, `type`, `axis`, `pivot`, `confidence`, `evidence`; `loose`; `reason` if there "
      "is no joint",
    MT_PARAMETERS (MT_OPTION ("base", PART, N_ ("A part of the base link; by default a guess")), ),
    .run = run_articulate,
    .robot = MT_ROBOT_EDITED,
    .is_slow = TRUE,
  },
  { 0 },
};
