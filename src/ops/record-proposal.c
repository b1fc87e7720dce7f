#include "ops/record-proposal.h"

#include "articulation/carriers.h"
#include "model/ids.h"

/* Links are made one after another, so that a part of a later one must first give up a name that an
 * earlier one is to get. Returns the new names, by the parts' ids. */
static GHashTable *
record_making_way (MtScript *script, const MtScene *scene, const MtProposal *proposal)
{
  GHashTable *renamed = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) links = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < proposal->links->len; i++)
    g_hash_table_insert (links, mt_proposal_get_link (proposal, i)->name, GUINT_TO_POINTER (i + 1));

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);
    const guint link = GPOINTER_TO_UINT (g_hash_table_lookup (links, part->name)) - 1;

    if (link < mt_proposal_find_link (proposal, part->id)) {
      char *name = mt_scene_free_part_name (scene, part->name);

      mt_script_add (script, scene, "rename %P %s", part->id, name);
      g_hash_table_insert (renamed, GUINT_TO_POINTER (part->id), name);
    }
  }

  return renamed;
}

static void
record_merge (MtScript *script, const MtScene *scene, const GArray *parts, const char *wanted,
              GHashTable *renamed)
{
  mt_script_add (script, scene, "merge --last --name=%s", wanted);

  for (guint i = 0; i < parts->len; i++) {
    const MtPartId id = g_array_index (parts, MtPartId, i);
    const char *name = g_hash_table_lookup (renamed, GUINT_TO_POINTER (id));

    mt_script_extend (script, scene, "%s", name ? name : mt_scene_get_part (scene, id)->name);
  }
}

static GArray *
list_carried (const MtProposedLink *link, const MtCarriers *carriers, MtPartId carrier)
{
  GArray *parts = mt_ids_new ();

  for (guint i = 0; i < link->parts->len; i++)
    if (mt_carriers_get (carriers->of_parts, g_array_index (link->parts, MtPartId, i)) == carrier)
      g_array_append_val (parts, g_array_index (link->parts, MtPartId, i));

  return parts;
}

static void
record_link (MtScript *script, const MtScene *scene, const MtProposedLink *link,
             const MtCarriers *carriers, GHashTable *renamed)
{
  g_autoptr (GArray) done = mt_ids_new ();
  g_autoptr (GArray) own = list_carried (link, carriers, MT_NO_PART);

  for (guint i = 0; i < link->parts->len; i++) {
    const MtPartId carrier =
      mt_carriers_get (carriers->of_parts, g_array_index (link->parts, MtPartId, i));

    if (carrier == MT_NO_PART || mt_ids_contain (done, carrier))
      continue;

    g_autoptr (GArray) parts = list_carried (link, carriers, carrier);

    mt_ids_add (done, carrier);
    record_merge (script, scene, g_array_prepend_val (parts, carrier),
                  mt_scene_get_part (scene, carrier)->name, renamed);
  }

  record_merge (script, scene, own, link->name, renamed);
}

static void
record_joint (MtScript *script, const MtScene *scene, const MtProposal *proposal,
              const MtProposedJoint *joint, const MtCarriers *carriers)
{
  const MtProposedLink *child = mt_proposal_get_link (proposal, joint->child);
  const MtPartId carrier =
    mt_carriers_get (carriers->parents, g_array_index (child->parts, MtPartId, 0));
  const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);

  mt_script_add (script, scene, "attach %s --to=%s --joint=%s --name=%s", child->name,
                 carrier != MT_NO_PART ? mt_scene_get_part (scene, carrier)->name
                                       : mt_proposal_get_link (proposal, joint->parent)->name,
                 mt_joint_type_names[chosen->type], joint->name);

  if (chosen->type != MT_JOINT_FIXED)
    mt_script_extend (script, scene, "--axis=%V --pivot=%V --reframe", chosen->line.axis,
                      chosen->line.pivot);
  if (mt_joint_type_has_limits (chosen->type))
    mt_script_extend (script, scene, "--limits=%f,%f",
                      mt_joint_type_to_user (chosen->type, joint->limits.from),
                      mt_joint_type_to_user (chosen->type, joint->limits.to));
}

void
mt_record_proposal (MtScript *script, const MtScene *scene, const MtProposal *proposal)
{
  g_autoptr (GHashTable) renamed = record_making_way (script, scene, proposal);
  g_auto (MtCarriers) carriers = mt_carriers_find (proposal);

  for (guint i = 0; i < proposal->links->len; i++)
    record_link (script, scene, mt_proposal_get_link (proposal, i), &carriers, renamed);

  for (guint i = 0; i < proposal->joints->len; i++)
    record_joint (script, scene, proposal, mt_proposal_get_joint (proposal, i), &carriers);

  mt_script_add (script, scene, "set %s --role=%s", mt_proposal_get_link (proposal, 0)->name,
                 mt_role_names[proposal->is_mobile ? MT_ROLE_FLOATING : MT_ROLE_FIXED]);
}
