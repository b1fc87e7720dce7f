/* Translated names that several panels show. */
#pragma once

#include "articulation/proposal.h"

#include <gio/gio.h>

const char *mt_words_joint_type (MtJointType type);

const char *mt_words_compound_type (MtCompoundType type);

/* Of the joint that the part hangs on, which may be a compound one. */
const char *mt_words_joint_of (const MtScene *scene, const MtPart *part);

/* "12 bodies". */
char *mt_words_bodies (guint count);

/* A free name for one link of @ids (MtPartId): that of the group that they fill, or else of the
 * first. */
char *mt_words_name_link (const MtScene *scene, const GArray *ids);

/* "7 links · 6 joints". */
char *mt_words_proposal (const MtProposal *proposal);

/* The names of model/screws.h for a drop-down, after a @first row that stands for none. */
GListModel *mt_words_list_screws (const char *first);
