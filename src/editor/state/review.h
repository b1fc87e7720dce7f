/* A proposal of links and joints, as the user corrects it. None of it is part of the assembly. It
 * outlasts its page, so that a review can be taken up again. */
#pragma once

#include "articulation/proposal.h"

typedef struct {
  MtScene *scene; /* That it was found in, or NULL. */

  /* MtProposal: as found, and after each correction. Undo moves along them. */
  GPtrArray *steps;
  guint step;
  guint serial; /* Changes whenever the proposal does, and with it what its numbers mean. */

  gboolean is_open;    /* Its page is on screen. */
  gboolean is_busy;    /* A correction is being worked out. */
  gboolean wants_axis; /* The next click on a round edge makes a joint. */
  guint pointed;       /* The link whose joint is pointed at; 0, the base, for none. */
} MtReview;

void mt_review_clear (MtReview *self);

/* Both take @proposal. A correction drops the steps that have been undone. */
void mt_review_start (MtReview *self, const MtScene *scene, MtProposal *proposal);
void mt_review_advance (MtReview *self, MtProposal *proposal);

/* NULL if there is none. */
const MtProposal *mt_review_get_proposal (const MtReview *self);

/* Back by -1, or forward by 1. It can only while it is open. */
gboolean mt_review_can_step (const MtReview *self, int by);
void mt_review_step (MtReview *self, int by);
