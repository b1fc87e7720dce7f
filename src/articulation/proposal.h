/* The links and joints that the loose parts of a scene seem to make, from their geometry alone.
 * docs/internals/finding-joints.md explains the method, and ops/record-proposal.h carries one out.
 *
 * A proposal is always a tree. Link 0 is the base, parents come before their children, and joint i
 * is the one on which link i + 1 hangs. Each change may renumber and rename both. A proposal serves
 * one thread at a time. */
#pragma once

#include "base/progress.h"
#include "model/scene.h"

#define MT_NO_LINK G_MAXUINT

typedef struct {
  MtJointType type;  /* Fixed only if the user has parted two links that show no axis. */
  MtJointLine line;  /* In the world. */
  double confidence; /* From 0 to 1. */
  char *evidence;    /* Translated. */
} MtJointCandidate;

typedef struct {
  char *name;
  GArray *parts; /* MtPartId, never none: loose parts. What hangs on them goes with them. */
  guint serial;  /* From 1. It stays through the changes of a review, as a colour should. */
} MtProposedLink;

typedef struct {
  char *name;
  guint parent, child; /* Links. */
  GArray *candidates;  /* MtJointCandidate: at least one, and the best first. */
  guint chosen;
  MtSpan limits; /* Of the chosen one, from where the child stands, in radians or millimetres. */
} MtProposedJoint;

typedef struct MtProposalSource MtProposalSource;

typedef struct {
  GArray *links;      /* MtProposedLink */
  GArray *joints;     /* MtProposedJoint */
  GArray *strays;     /* MtPartId: loose parts that touch no link, and stay loose. */
  gboolean is_mobile; /* The base stands on wheels or legs, and is not to be fixed. */
  guint n_loops;      /* How many sure joints are left out, as each would close a loop. */
  MtProposalSource *source;
} MtProposal;

/* @base is a part of the base link, or MT_NO_PART for a guess. If no joint is found, the error is
 * MT_ERROR_REFUSED and says why. If it is cancelled, it is G_IO_ERROR_CANCELLED. Thread-safe. */
MtProposal *mt_proposal_find (const MtScene *scene, MtPartId base, const MtProgress *progress,
                              GError **error);

/* The two may then be used in different threads. */
MtProposal *mt_proposal_copy (const MtProposal *self);

void mt_proposal_free (MtProposal *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtProposal, mt_proposal_free)

static inline MtProposedLink *
mt_proposal_get_link (const MtProposal *proposal, guint link)
{
  return &g_array_index (proposal->links, MtProposedLink, link);
}

static inline MtProposedJoint *
mt_proposal_get_joint (const MtProposal *proposal, guint joint)
{
  return &g_array_index (proposal->joints, MtProposedJoint, joint);
}

static inline const MtJointCandidate *
mt_proposed_joint_get_chosen (const MtProposedJoint *joint)
{
  return &g_array_index (joint->candidates, MtJointCandidate, joint->chosen);
}

/* The link that @part is in, or hangs on a part of; or MT_NO_LINK. */
guint mt_proposal_find_link (const MtProposal *self, MtPartId part);

/* A sentence on the loops that it leaves open, or NULL. */
char *mt_proposal_describe_loops (const MtProposal *self);

/* The changes of a review. Limits follow each of them, which takes a moment. */

/* Its two links become one. */
void mt_proposal_reject_joint (MtProposal *self, guint index);

/* After the last candidate comes the first. */
void mt_proposal_next_axis (MtProposal *self, guint index);

/* @parts (MtPartId) may be strays. A link that loses its last part goes, and @link takes over its
 * joints. */
void mt_proposal_move_parts (MtProposal *self, const GArray *parts, guint link);

void mt_proposal_set_base (MtProposal *self, guint link);

/* Gives the joint between two different links this axis. If they have none, the later one is taken
 * off its parent and hung on the other. */
void mt_proposal_add_joint (MtProposal *self, guint link_a, guint link_b, MtJointLine line,
                            MtJointType type);

/* Makes a link of @parts (MtPartId), and returns it. It hangs on the link of the first of them that
 * keeps some other part, by the likeliest axis or else a fixed joint. If they are all of a link,
 * that one takes the others. MT_NO_LINK if none of them has a shape. */
guint mt_proposal_split_link (MtProposal *self, const GArray *parts);
