/* A revised file may show a link turned on its joint. That is found first and taken back, so that
 * edit/drift.h sees only what has changed in the link. @changes holds MtShapeChange. */
#pragma once

#include "edit/drift.h"

typedef struct {
  double angle;
  gboolean is_sure; /* FALSE if only bodies that have changed speak for it. */
} MtPosing;

/* By how much the link is turned about @line, beyond the @carried motion that its parent gives it.
 * Both are in its frame. Of angles that a symmetric link leaves open, zero comes first. */
MtPosing mt_posing_find (const GArray *changes, MtTransform carried, MtJointLine line);

/* Makes them as if the link had not made @motion. */
void mt_posing_take_back (GArray *changes, MtTransform motion);
