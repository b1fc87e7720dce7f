/* All that lies between two groups of pieces, gathered so that motions can be tried on it. */
#pragma once

#include "articulation/survey.h"

/* An interface, as seen from one of two groups. */
typedef struct {
  const MtInterface *interface;
  gboolean is_turned; /* Its first piece belongs to the second group. */
} MtFacing;

typedef struct {
  MtVec3 point;
  MtVec3 normal;      /* From the first group to the second. */
  double gap;         /* Not negative. */
  gboolean is_buried; /* It lies deep inside the other group, and stops nothing. */
  double weight;      /* Its area, of which less counts the wider the gap is. */
} MtTouch;

typedef struct {
  MtCircle circle;
  int side;
  const MtPiece *piece;
} MtRim;

/* A line, with the circles about it. It is that on which most of them agree. */
typedef struct {
  MtJointLine line;
  GArray *rims; /* MtRim, the longest first. */
} MtRoundAxis;

typedef struct {
  const MtSurvey *survey;
  const GArray *facings; /* MtFacing */
  GArray *touches;       /* MtTouch */
  GArray *axes;          /* MtRoundAxis, by their longest circles. */

  double weight; /* Of all the touches. */
  MtVec3 centre; /* Their mean. */
  double buried; /* The part of that weight which is buried. */
  gboolean is_touching;
  double size; /* The largest of the interfaces'. */
} MtJunction;

/* It borrows @facings. */
MtJunction mt_junction_gather (const MtSurvey *survey, const GArray *facings);
void mt_junction_clear (MtJunction *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MtJunction, mt_junction_clear)

static inline const MtRim *
mt_round_axis_get_rim (const MtRoundAxis *axis, guint index)
{
  return &g_array_index (axis->rims, MtRim, index);
}

static inline const MtTouch *
mt_junction_get_touch (const MtJunction *junction, guint index)
{
  return &g_array_index (junction->touches, MtTouch, index);
}

static inline const MtPiece *
mt_facing_get_piece (const MtFacing *facing, const MtSurvey *survey, int side)
{
  return mt_survey_get_piece (survey, facing->interface->pieces[side != facing->is_turned]);
}
