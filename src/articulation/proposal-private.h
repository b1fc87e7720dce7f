/* What finding a proposal and changing it share. */
#pragma once

#include "articulation/proposal.h"
#include "articulation/survey.h"

struct MtProposalSource {
  MtSurvey *survey;
  GHashTable *pieces; /* For each loose part, a GPtrArray of its MtPiece. */
  GHashTable *links;  /* For each loose part, its link plus one. */
};

/* With no links yet. It takes @survey. */
MtProposal *mt_proposal_new (MtSurvey *survey);

/* Both append one, and return its index. The joint has no candidates yet. */
guint mt_proposal_append_link (MtProposal *self);
guint mt_proposal_append_joint (MtProposal *self, guint parent, guint child);

/* Makes a tree of the joints, which may point either way, from the link @base. Links that it does
 * not reach go. Then it numbers and names all, and lists the strays. */
void mt_proposal_arrange (MtProposal *self, guint base);

/* Both need an arranged proposal, and may run for several joints at once. */
void mt_proposal_find_candidates (const MtProposal *self, MtProposedJoint *joint);
void mt_proposal_find_limits (const MtProposal *self, MtProposedJoint *joint);
