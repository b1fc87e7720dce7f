/* URDF's planar and floating joints. In the model, each is a chain of simple joints with plain
 * frames between them, and the last joint's foreign XML has the type and the name of the whole. */
#pragma once

#include "model/scene.h"

/* The joints of a chain take so many serial numbers, from that of the whole. */
#define MT_LONGEST_CHAIN 6

gboolean mt_urdf_is_free_type (const char *type);

/* Spreads the part's joint, which is of that @type, over a chain. */
void mt_urdf_unfold (MtScene *draft, MtPart *part, const char *type);

/* If @part ends such a chain, and that is still as it was made, the part that begins it; otherwise
 * NULL. @n_children is by MtPartId, and counts the joints that follow a part's too. */
const MtPart *mt_urdf_find_chain (const MtScene *scene, const MtPart *part,
                                  const guint *n_children);
