/* The changes that a review makes to a proposal. */
#include "articulation/proposal-private.h"

#include "base/error.h"
#include "model/ids.h"

static gboolean
is_at (const MtProposedJoint *joint, guint link)
{
  return joint->parent == link || joint->child == link;
}

/* Limits that are empty are found anew by settle (). */
static void
unsettle (MtProposal *self, guint link)
{
  for (guint i = 0; i < self->joints->len; i++)
    if (is_at (mt_proposal_get_joint (self, i), link))
      mt_proposal_get_joint (self, i)->limits = MT_SPAN_EMPTY;
}

static void
settle (MtProposal *self, guint base)
{
  mt_proposal_arrange (self, base);

  for (guint i = 0; i < self->joints->len; i++) {
    MtProposedJoint *joint = mt_proposal_get_joint (self, i);

    if (joint->candidates->len == 0)
      mt_proposal_find_candidates (self, joint);
    if (mt_span_is_empty (joint->limits))
      mt_proposal_find_limits (self, joint);
  }
}

/* The joint by which the tree leads from the link @from towards the link @to. */
static guint
find_way (const MtProposal *self, guint from, guint to)
{
  for (guint link = to; link > 0; link = mt_proposal_get_joint (self, link - 1)->parent)
    if (mt_proposal_get_joint (self, link - 1)->parent == from)
      return link - 1;

  return from - 1;
}

/* @kept takes the parts and the joints of @gone, but for the joint that would close a loop. Returns
 * what is then the base. */
static guint
dissolve (MtProposal *self, guint gone, guint kept)
{
  const GArray *parts = mt_proposal_get_link (self, gone)->parts;

  g_array_append_vals (mt_proposal_get_link (self, kept)->parts, parts->data, parts->len);
  g_array_remove_index (self->joints, find_way (self, gone, kept));

  for (guint i = 0; i < self->joints->len; i++) {
    MtProposedJoint *joint = mt_proposal_get_joint (self, i);

    joint->parent = joint->parent == gone ? kept : joint->parent;
    joint->child = joint->child == gone ? kept : joint->child;
  }

  unsettle (self, kept);
  return gone == 0 ? kept : 0;
}

void
mt_proposal_reject_joint (MtProposal *self, guint index)
{
  const MtProposedJoint *joint = mt_proposal_get_joint (self, index);

  settle (self, dissolve (self, joint->child, joint->parent));
}

void
mt_proposal_next_axis (MtProposal *self, guint index)
{
  MtProposedJoint *joint = mt_proposal_get_joint (self, index);

  joint->chosen = (joint->chosen + 1) % joint->candidates->len;
  mt_proposal_find_limits (self, joint);
}

/* The loose part that carries @part, if the search has seen it; else MT_NO_PART. */
static MtPartId
find_root (const MtProposal *self, MtPartId part)
{
  const MtScene *scene = self->source->survey->scene;
  const MtPartId root =
    mt_scene_get_part (scene, part) ? mt_scene_get_root (scene, part) : MT_NO_PART;

  return g_hash_table_contains (self->source->pieces, GUINT_TO_POINTER (root)) ? root : MT_NO_PART;
}

/* Leaves the limits to be settled. */
static void
move_root (MtProposal *self, MtPartId root, guint link)
{
  const guint old = mt_proposal_find_link (self, root);

  if (root == MT_NO_PART || old == link)
    return;

  if (old != MT_NO_LINK && mt_proposal_get_link (self, old)->parts->len == 1) {
    mt_proposal_arrange (self, dissolve (self, old, link));
    return;
  }

  if (old != MT_NO_LINK) {
    mt_ids_remove (mt_proposal_get_link (self, old)->parts, root);
    unsettle (self, old);
  }

  g_array_append_val (mt_proposal_get_link (self, link)->parts, root);
  unsettle (self, link);
  mt_proposal_arrange (self, 0);
}

/* Links may be numbered anew after each part, so the link is known by @host, which it has. */
static void
gather (MtProposal *self, const GArray *parts, MtPartId host)
{
  for (guint i = 0; i < parts->len; i++)
    move_root (self, find_root (self, g_array_index (parts, MtPartId, i)),
               mt_proposal_find_link (self, host));

  settle (self, 0);
}

void
mt_proposal_move_parts (MtProposal *self, const GArray *parts, guint link)
{
  gather (self, parts, g_array_index (mt_proposal_get_link (self, link)->parts, MtPartId, 0));
}

void
mt_proposal_set_base (MtProposal *self, guint link)
{
  self->is_mobile &= link == 0;
  settle (self, link);
}

void
mt_proposal_add_joint (MtProposal *self, guint link_a, guint link_b, MtJointLine line,
                       MtJointType type)
{
  g_return_if_fail (link_a != link_b);

  /* The later link cannot carry the earlier, so that no loop comes of it. */
  MtProposedJoint *joint = mt_proposal_get_joint (self, MAX (link_a, link_b) - 1);
  const MtJointCandidate picked = {
    type, { line.pivot, mt_vec3_normalize (line.axis) }, 1, g_strdup (_ ("You picked this axis."))
  };

  if (joint->parent != MIN (link_a, link_b))
    g_array_set_size (joint->candidates, 0);

  g_array_prepend_val (joint->candidates, picked);
  joint->parent = MIN (link_a, link_b);
  joint->chosen = 0;
  joint->limits = MT_SPAN_EMPTY;
  settle (self, 0);
}

/* Whether the link has a part that is not among @roots. */
static gboolean
keeps_some (const MtProposal *self, guint link, const GArray *roots)
{
  const GArray *parts = mt_proposal_get_link (self, link)->parts;

  for (guint i = 0; i < parts->len; i++)
    if (!mt_ids_contain (roots, g_array_index (parts, MtPartId, i)))
      return TRUE;

  return FALSE;
}

/* Returns the one of @roots that is now in the link that the others are to join. */
static MtPartId
start_link (MtProposal *self, const GArray *roots)
{
  MtPartId first = g_array_index (roots, MtPartId, 0);
  guint parent = 0;

  for (guint i = roots->len; i-- > 0;) {
    const MtPartId root = g_array_index (roots, MtPartId, i);
    const guint link = mt_proposal_find_link (self, root);

    if (link != MT_NO_LINK && !keeps_some (self, link, roots))
      return root;
    if (link != MT_NO_LINK) {
      first = root;
      parent = link;
    }
  }

  const guint link = mt_proposal_append_link (self);

  mt_proposal_append_joint (self, parent, link);
  move_root (self, first, link);
  return first;
}

guint
mt_proposal_split_link (MtProposal *self, const GArray *parts)
{
  g_autoptr (GArray) roots = mt_ids_new ();

  for (guint i = 0; i < parts->len; i++)
    mt_ids_add (roots, find_root (self, g_array_index (parts, MtPartId, i)));
  mt_ids_remove (roots, MT_NO_PART);

  if (roots->len == 0)
    return MT_NO_LINK;

  const MtPartId first = start_link (self, roots);

  gather (self, roots, first);
  return mt_proposal_find_link (self, first);
}
