#include "planning/passage.h"

#include "base/tolerance.h"
#include "collision/contact.h"
#include "collision/query.h"
#include "collision/screw-cast.h"

/* A way is given up if it comes within this share of the margin to breaking it. */
#define GRAZING 0.05

/* In radians: a turn of one joint that two frames still tell. */
#define WIDEST_SCREW 1.0

gboolean
mt_passage_is_beyond (MtPassage *self, const MtTransform *frame, double reach)
{
  MtSeparation query = { self->envelopes[0], self->envelopes[1], { frame }, reach, self->axis };

  if (!mt_envelopes_are_apart (&query))
    return FALSE;

  self->axis = query.axis;
  return TRUE;
}

static gboolean
meshes_are_clear (const MtPassage *self, const MtTransform *frame)
{
  const MtBody moving = { self->meshes[0], *frame };
  const MtBody still = { self->meshes[1], MT_TRANSFORM_IDENTITY };
  MtVec3 where;

  return self->margin > 0 ? !mt_query_within (&moving, &still, self->margin)
                          : !mt_contact_collides (&moving, &still, &where);
}

gboolean
mt_passage_is_clear_at (MtPassage *self, const MtTransform *frame)
{
  return mt_passage_is_beyond (self, frame, self->margin) || meshes_are_clear (self, frame);
}

gboolean
mt_passage_is_plainly_free (MtPassage *self, const MtTransform *from, const MtTransform *to,
                            double bulge)
{
  MtSeparation query = {
    self->envelopes[0], self->envelopes[1], { from, to }, self->margin + bulge, self->axis
  };

  if (!mt_envelopes_are_apart (&query))
    return FALSE;

  self->axis = query.axis;
  return TRUE;
}

/* Solids that may touch have no gap to spend. Their way is taken for a screw, once it is that to
 * the touch tolerance. */
static MtPassageVerdict
judge_touching (const MtPassage *self, const MtTransform frames[3], MtMotionBound bound)
{
  if (bound.bulge > MT_TOUCH_TOLERANCE / 2 && (bound.n_moved > 1 || bound.turning > WIDEST_SCREW))
    return MT_PASSAGE_OPEN;

  const MtScrew screw = mt_screw_between (&frames[0], &frames[2]);
  MtVec3 where;

  return mt_screw_cast (&(MtBody){ self->meshes[0], frames[0] },
                        &(MtBody){ self->meshes[1], MT_TRANSFORM_IDENTITY }, &screw, &where) < 1
           ? MT_PASSAGE_BLOCKED
           : MT_PASSAGE_FREE;
}

/* The mesh, as it stands half way, is swept along the chord of its middle. The slack covers what
 * that leaves out: its turning, and the bulge both there and elsewhere. */
static MtPassageVerdict
judge_sweep (const MtPassage *self, const MtTransform frames[3], MtMotionBound bound)
{
  const MtEnvelope *envelope = self->envelopes[0];
  const MtVec3 chord = mt_vec3_sub (mt_transform_point (&frames[2], envelope->middle),
                                    mt_transform_point (&frames[0], envelope->middle));
  const double length = mt_vec3_length (chord);
  const double angle = mt_vec3_length (mt_turn_between (&frames[0], &frames[2]));
  const double slack = 2 * bound.bulge + angle * envelope->radius / 2;

  if (isinf (mt_query_approach (
        &(MtBody){ self->meshes[0], frames[1] },
        &(MtBody){ self->meshes[1], MT_TRANSFORM_IDENTITY },
        length > 0 ? mt_vec3_normalize (chord) : mt_vec3_unit (MT_AXIS_X), self->margin + slack,
        (MtSpan){ -length / 2 - MT_EPSILON, length / 2 + MT_EPSILON }, MT_APPROACH_ANY)))
    return MT_PASSAGE_FREE;

  return slack > GRAZING * self->margin ? MT_PASSAGE_OPEN : MT_PASSAGE_BLOCKED;
}

/* While the envelopes are apart, halving the way costs less than a look at the triangles. */
MtPassageVerdict
mt_passage_judge (MtPassage *self, const MtTransform frames[3], MtMotionBound bound)
{
  const gboolean is_apart = mt_passage_is_beyond (self, &frames[1], self->margin);

  if (!is_apart && !meshes_are_clear (self, &frames[1]))
    return MT_PASSAGE_BLOCKED;
  if (self->margin == 0)
    return judge_touching (self, frames, bound);
  if (bound.bulge > (is_apart ? GRAZING * self->margin : self->envelopes[0]->radius / 4))
    return MT_PASSAGE_OPEN;

  return judge_sweep (self, frames, bound);
}
