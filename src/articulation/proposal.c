/* A proposal's tree, and the candidates and limits of its joints. */
#include "articulation/proposal-private.h"

#include "articulation/travel.h"
#include "articulation/verdict.h"
#include "base/error.h"
#include "model/ids.h"

/* A candidate under this confidence is not worth a click. */
#define FAINTEST 0.02

static void
candidate_clear (MtJointCandidate *candidate)
{
  g_free (candidate->evidence);
}

static void
link_clear (MtProposedLink *link)
{
  g_free (link->name);
  g_clear_pointer (&link->parts, g_array_unref);
}

static void
joint_clear (MtProposedJoint *joint)
{
  g_free (joint->name);
  g_clear_pointer (&joint->candidates, g_array_unref);
}

static GArray *
array_new (guint size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, size);

  g_array_set_clear_func (array, clear);
  return array;
}

MtProposal *
mt_proposal_new (MtSurvey *survey)
{
  MtProposal *self = g_new (MtProposal, 1);
  MtProposalSource *source = g_new (MtProposalSource, 1);

  *source = (MtProposalSource){
    survey, g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    g_hash_table_new (NULL, NULL)
  };
  *self = (MtProposal){ array_new (sizeof (MtProposedLink), (GDestroyNotify) link_clear),
                        array_new (sizeof (MtProposedJoint), (GDestroyNotify) joint_clear),
                        mt_ids_new (),
                        FALSE,
                        0,
                        source };

  for (guint i = 0; i < survey->pieces->len; i++) {
    MtPiece *piece = &g_array_index (survey->pieces, MtPiece, i);
    gpointer root = GUINT_TO_POINTER (piece->root);

    if (!g_hash_table_contains (source->pieces, root))
      g_hash_table_insert (source->pieces, root, g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (source->pieces, root), piece);
  }

  return self;
}

void
mt_proposal_free (MtProposal *self)
{
  g_array_unref (self->links);
  g_array_unref (self->joints);
  g_array_unref (self->strays);
  g_hash_table_unref (self->source->pieces);
  g_hash_table_unref (self->source->links);
  mt_survey_unref (self->source->survey);
  g_free (self->source);
  g_free (self);
}

guint
mt_proposal_append_link (MtProposal *self)
{
  const MtProposedLink link = { .parts = mt_ids_new () };

  return g_array_append_val (self->links, link)->len - 1;
}

guint
mt_proposal_append_joint (MtProposal *self, guint parent, guint child)
{
  const MtProposedJoint joint = {
    .parent = parent,
    .child = child,
    .candidates = array_new (sizeof (MtJointCandidate), (GDestroyNotify) candidate_clear),
  };

  return g_array_append_val (self->joints, joint)->len - 1;
}

guint
mt_proposal_find_link (const MtProposal *self, MtPartId part)
{
  const MtScene *scene = self->source->survey->scene;
  const MtPartId root =
    mt_scene_get_part (scene, part) ? mt_scene_get_root (scene, part) : MT_NO_PART;

  return GPOINTER_TO_UINT (g_hash_table_lookup (self->source->links, GUINT_TO_POINTER (root))) - 1;
}

char *
mt_proposal_describe_loops (const MtProposal *self)
{
  if (self->n_loops == 0)
    return NULL;

  return g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%u more joint would close a loop, and is left for you to add.",
                 "%u more joints would close loops, and are left for you to add.", self->n_loops),
    self->n_loops);
}

/* Depth first, so that the links of a limb are numbered in a row. */
static void
sort_tree (MtProposal *self, guint base)
{
  g_autoptr (GArray) links = self->links;
  g_autoptr (GArray) joints = self->joints;
  g_autofree GSList **around = g_new0 (GSList *, links->len);
  g_autofree guint *places = g_new (guint, links->len);
  GSList *waiting = NULL;

  self->links = array_new (sizeof (MtProposedLink), (GDestroyNotify) link_clear);
  self->joints = array_new (sizeof (MtProposedJoint), (GDestroyNotify) joint_clear);

  for (guint i = joints->len; i-- > 0;) {
    MtProposedJoint *joint = &g_array_index (joints, MtProposedJoint, i);

    around[joint->parent] = g_slist_prepend (around[joint->parent], joint);
    around[joint->child] = g_slist_prepend (around[joint->child], joint);
  }

  for (guint link = base; link != MT_NO_LINK;) {
    places[link] = self->links->len;
    g_array_append_val (self->links, g_array_index (links, MtProposedLink, link));
    g_array_index (links, MtProposedLink, link) = (MtProposedLink){ 0 };
    waiting = g_slist_concat (g_steal_pointer (&around[link]), waiting);

    for (link = MT_NO_LINK; waiting && link == MT_NO_LINK;
         waiting = g_slist_delete_link (waiting, waiting)) {
      MtProposedJoint *joint = waiting->data;

      if (!joint->candidates)
        continue;

      /* The end that has been moved over already is the parent. */
      const gboolean is_reversed = !g_array_index (links, MtProposedLink, joint->child).parts;

      link = is_reversed ? joint->parent : joint->child;
      joint->parent = places[is_reversed ? joint->child : joint->parent];
      joint->child = self->links->len;
      if (is_reversed)
        joint->limits = (MtSpan){ -joint->limits.to, -joint->limits.from };
      g_array_append_vals (self->joints, joint, 1);
      *joint = (MtProposedJoint){ 0 };
    }
  }

  for (guint i = 0; i < links->len; i++)
    g_slist_free (around[i]);
}

static void
index_parts (MtProposal *self)
{
  const MtSurvey *survey = self->source->survey;

  g_hash_table_remove_all (self->source->links);
  g_array_set_size (self->strays, 0);

  for (guint link = 0; link < self->links->len; link++) {
    const GArray *parts = mt_proposal_get_link (self, link)->parts;

    for (guint i = 0; i < parts->len; i++)
      g_hash_table_insert (self->source->links,
                           GUINT_TO_POINTER (g_array_index (parts, MtPartId, i)),
                           GUINT_TO_POINTER (link + 1));
  }

  for (guint i = 0; i < mt_scene_count_parts (survey->scene); i++) {
    const MtPartId id = mt_scene_part_at (survey->scene, i)->id;

    if (g_hash_table_contains (self->source->pieces, GUINT_TO_POINTER (id)) &&
        mt_proposal_find_link (self, id) == MT_NO_LINK)
      g_array_append_val (self->strays, id);
  }
}

MtProposal *
mt_proposal_copy (const MtProposal *self)
{
  MtProposal *copy = mt_proposal_new (mt_survey_ref (self->source->survey));

  for (guint i = 0; i < self->links->len; i++) {
    const MtProposedLink *link = mt_proposal_get_link (self, i);
    const MtProposedLink own = { g_strdup (link->name), g_array_copy (link->parts), link->serial };

    g_array_append_val (copy->links, own);
  }

  for (guint i = 0; i < self->joints->len; i++) {
    MtProposedJoint joint = *mt_proposal_get_joint (self, i);
    const GArray *candidates = joint.candidates;

    joint.name = g_strdup (joint.name);
    joint.candidates = array_new (sizeof (MtJointCandidate), (GDestroyNotify) candidate_clear);
    for (guint k = 0; k < candidates->len; k++) {
      MtJointCandidate candidate = g_array_index (candidates, MtJointCandidate, k);

      candidate.evidence = g_strdup (candidate.evidence);
      g_array_append_val (joint.candidates, candidate);
    }

    g_array_append_val (copy->joints, joint);
  }

  copy->is_mobile = self->is_mobile;
  copy->n_loops = self->n_loops;
  index_parts (copy);
  return copy;
}

static char *
take_name (const char *stem, guint *number, GHashTable *kept)
{
  char *name = NULL;

  do {
    g_free (name);
    name = g_strdup_printf ("%s%u", stem, ++*number);
  } while (g_hash_table_contains (kept, name));

  return name;
}

/* The name of the one part in it that the user has made of several, or NULL. */
static const char *
find_given_name (const MtScene *scene, const MtProposedLink *link)
{
  const char *name = NULL;

  for (guint i = 0; i < link->parts->len; i++) {
    const MtPart *part = mt_scene_get_part (scene, g_array_index (link->parts, MtPartId, i));

    if (part->members && name)
      return NULL;
    name = part->members ? part->name : name;
  }

  return name;
}

/* The parts that make up the links give up their names. All other parts and joints keep theirs. */
static void
give_names (MtProposal *self)
{
  const MtScene *scene = self->source->survey->scene;
  g_autoptr (GHashTable) kept = g_hash_table_new (g_str_hash, g_str_equal);
  guint numbers[2] = { 0, 0 };

  for (guint i = 0; i < mt_scene_count_parts (scene); i++) {
    const MtPart *part = mt_scene_part_at (scene, i);

    if (!g_hash_table_contains (self->source->links, GUINT_TO_POINTER (part->id)))
      g_hash_table_add (kept, part->name);
    if (part->joint.name)
      g_hash_table_add (kept, part->joint.name);
  }

  for (guint i = 0; i < self->links->len; i++) {
    MtProposedLink *link = mt_proposal_get_link (self, i);

    g_free (link->name);
    link->name = g_strdup (find_given_name (scene, link));
    if (link->name)
      g_hash_table_add (kept, link->name);
  }

  for (guint i = 0; i < self->links->len; i++) {
    MtProposedLink *link = mt_proposal_get_link (self, i);

    if (!link->name)
      link->name = i == 0 && !g_hash_table_contains (kept, "base_link")
                     ? g_strdup ("base_link")
                     : take_name ("link", &numbers[0], kept);
  }

  for (guint i = 0; i < self->joints->len; i++) {
    g_free (mt_proposal_get_joint (self, i)->name);
    mt_proposal_get_joint (self, i)->name = take_name ("joint", &numbers[1], kept);
  }
}

static void
give_serials (MtProposal *self)
{
  guint last = 0;

  for (guint i = 0; i < self->links->len; i++)
    last = MAX (last, mt_proposal_get_link (self, i)->serial);
  for (guint i = 0; i < self->links->len; i++)
    if (mt_proposal_get_link (self, i)->serial == 0)
      mt_proposal_get_link (self, i)->serial = ++last;
}

void
mt_proposal_arrange (MtProposal *self, guint base)
{
  sort_tree (self, base);
  index_parts (self);
  give_names (self);
  give_serials (self);
}

static GPtrArray *
list_pieces (const MtProposal *self, guint link)
{
  const GArray *parts = mt_proposal_get_link (self, link)->parts;
  GPtrArray *pieces = g_ptr_array_new ();

  for (guint i = 0; i < parts->len; i++)
    g_ptr_array_extend (pieces,
                        g_hash_table_lookup (self->source->pieces,
                                             GUINT_TO_POINTER (g_array_index (parts, MtPartId, i))),
                        NULL, NULL);

  return pieces;
}

static GArray *
list_facings (const MtProposal *self, const MtProposedJoint *joint)
{
  g_autoptr (GPtrArray) pieces = list_pieces (self, joint->child);
  GArray *facings = g_array_new (FALSE, FALSE, sizeof (MtFacing));

  for (guint i = 0; i < pieces->len; i++) {
    const MtPiece *piece = pieces->pdata[i];

    for (guint k = 0; k < piece->interfaces->len; k++) {
      MtFacing facing = { piece->interfaces->pdata[k], FALSE };

      facing.is_turned = mt_facing_get_piece (&facing, self->source->survey, 0) == piece;
      if (mt_proposal_find_link (
            self, mt_facing_get_piece (&facing, self->source->survey, 0)->root) == joint->parent)
        g_array_append_val (facings, facing);
    }
  }

  return facings;
}

void
mt_proposal_find_candidates (const MtProposal *self, MtProposedJoint *joint)
{
  g_autoptr (GArray) facings = list_facings (self, joint);
  g_auto (MtVerdict) verdict = mt_verdict_reach (self->source->survey, facings);

  for (guint i = 0; i < verdict.motions->len; i++) {
    const MtMotion *motion = &g_array_index (verdict.motions, MtMotion, i);

    if (motion->confidence > FAINTEST) {
      const MtJointCandidate candidate = { motion->slides ? MT_JOINT_PRISMATIC : MT_JOINT_REVOLUTE,
                                           motion->line, motion->confidence,
                                           mt_motion_describe (motion) };

      g_array_append_val (joint->candidates, candidate);
    }
  }

  if (joint->candidates->len == 0) {
    g_autoptr (GPtrArray) pieces = list_pieces (self, joint->child);
    const MtJointCandidate fixed = { MT_JOINT_FIXED,
                                     { ((const MtPiece *) pieces->pdata[0])->centre, { 0, 0, 1 } },
                                     0,
                                     g_strdup (_ (
                                       "Nothing between the two links shows an axis. Pick one.")) };

    g_array_append_val (joint->candidates, fixed);
  }
}

void
mt_proposal_find_limits (const MtProposal *self, MtProposedJoint *joint)
{
  const MtJointCandidate *chosen = mt_proposed_joint_get_chosen (joint);
  g_autoptr (GPtrArray) moving = list_pieces (self, joint->child);
  g_autoptr (GPtrArray) still = list_pieces (self, joint->parent);
  const MtSpan travel =
    mt_joint_type_has_limits (chosen->type)
      ? mt_travel_find (moving, still, chosen->line, chosen->type == MT_JOINT_PRISMATIC)
      : MT_SPAN_ALL;

  joint->limits = isfinite (travel.to) ? travel : mt_joint_type_default_limits (chosen->type);
}
