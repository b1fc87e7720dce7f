/* Parts that move as one, and all that can be in their way.  */
#pragma once

#include "collision/linear-cast.h"
#include "math/screw.h"
#include "model/scene.h"

typedef struct MtBodyCast MtBodyCast;

/* Where moving parts press on something. */
typedef struct {
  MtPartId other; /* MT_NO_PART for the floor. */
  MtVec3 point;
  MtVec3 normal; /* The way in which it pushes back. */
} MtPress;

/* The parts in @ids (MtPartId) move, with all that they carry, and stay within @reach of where they
 * are. Pairs that the scene allows do not count. It borrows @scene. */
MtBodyCast *mt_body_cast_new (const MtScene *scene, const GArray *ids, double reach);
void mt_body_cast_free (MtBodyCast *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MtBodyCast, mt_body_cast_free)

/* Each starts from where the rigid @motion has taken the parts. */

/* How far they can go along the unit vector @direction, up to @length. If something then stops
 * them, it sets @press and its normal is not zero. They may also stop where they have just come
 * free of a part that they overlapped, which is solid from then on. */
double mt_body_cast_slide (MtBodyCast *self, const MtTransform *motion, MtVec3 direction,
                           double length, MtPress *press);

/* The same for a share of @screw. */
double mt_body_cast_turn (MtBodyCast *self, const MtTransform *motion, const MtScrew *screw,
                          MtPress *press);
