/* Which of a part's features are built as one solid.
 *
 * Solids go together if they belong to the same member and serve the same use, and with them go the
 * voids, chamfers and fillets that follow. A void of a merged link itself cuts all of its members.
 */
#pragma once

#include "model/part.h"

typedef struct {
  GArray
    *indices; /* guint among the part's shapes, in the order of building. The first is a solid. */
  gboolean is_plain; /* They have meshes without being built. */
} MtFeatureGroup;

/* MtFeatureGroup, of the features before the index @end. Every solid that is on is in one. */
GArray *mt_part_group_features (const MtPart *part, guint end);

/* Copies the voids and blends of a merged link itself to the members that they change, so that
 * those keep their form without the link. One that changes nothing goes to the first. */
void mt_part_hand_down_cuts (MtPart *part);
