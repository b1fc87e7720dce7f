/* The commands that carry out a proposal. */
#pragma once

#include "articulation/proposal.h"
#include "document/script.h"

/* Appends them to a script that is to run on @scene, in which the proposal was found. They merge
 * each link, name it, and hang it on its parent with its frame on the joint. Nothing moves. */
void mt_record_proposal (MtScript *script, const MtScene *scene, const MtProposal *proposal);
