/* The gaps between moving parts and the others. */
#pragma once

#include "collision/contact.h"
#include "contact/collision-world.h"

#include <gio/gio.h>

typedef struct {
  MtPartId moving;
  MtPartId other; /* MT_NO_PART for the floor. */
  MtContact contact;
  gboolean is_designed; /* See design.h. */
} MtPartContact;

static inline MtPartContact
mt_part_contact_colliding (MtPartId moving, MtPartId other, MtVec3 where)
{
  return (
    MtPartContact){ moving, other, { MT_CONTACT_COLLIDING, { 0, { where, where } }, 0 }, FALSE };
}

/* Returns the pairs that are not clear as MtPartContact, worst first; or, if all are clear, the
 * nearest pair. If cancelled, the list is incomplete. Thread-safe. */
GArray *mt_contacts_find (const MtScene *scene, MtPairFilter filter, GCancellable *cancellable);

/* The part whose box is nearest to that of @id, of those that it does not carry and that are not
 * among @skipped (MtPartId), which may be NULL; or MT_NO_PART. */
MtPartId mt_contacts_find_neighbour (const MtScene *scene, MtPartId id, const GArray *skipped);

/* The worst state of the part in such a list, which may be NULL. What is designed does not count.
 */
MtContactState mt_contacts_state_of (const GArray *pairs, MtPartId id);

/* "forearm to upper arm: near, 0.31 mm", translated. */
char *mt_part_contact_describe (const MtScene *scene, const MtPartContact *pair);

/* The state, and the gap or the depth, of any two parts that have solids. */
gboolean mt_contacts_measure (const MtScene *scene, MtPartId a, MtPartId b, MtContact *contact,
                              GError **error);

/* How deep two parts that collide overlap, or one and the floor, when they stand at the frames
 * @first and @second. Thread-safe. */
double mt_contacts_measure_depth (const MtScene *scene, MtPartPair pair, MtTransform first,
                                  MtTransform second);

/* "forearm and base, 2 mm deep"; with no @depth, only the names. */
char *mt_overlap_describe (const MtScene *scene, MtPartPair pair, double depth);
