/* One proposed link, with the joint that it hangs on. It emits "pointed" (gboolean) as the pointer
 * or the focus comes and goes, and "corrected" (MtCorrectionKind) for its buttons. */
#pragma once

#include "articulation/proposal.h"

#include <gtk/gtk.h>

#define MT_TYPE_REVIEW_ROW (mt_review_row_get_type ())
G_DECLARE_FINAL_TYPE (MtReviewRow, mt_review_row, MT, REVIEW_ROW, GtkListBoxRow)

void mt_review_row_show (MtReviewRow *self, const MtProposal *proposal, guint link);

/* Whether some of the selection is in its link, and whether some is not. */
void mt_review_row_show_selection (MtReviewRow *self, gboolean has_some, gboolean lacks_some);
