/* Makes a robot ready to join an assembly. */
#pragma once

#include "model/inclusion.h"

/* The root of its largest tree. */
const MtPart *mt_guest_find_root (const MtScene *guest);

/* With that root at the origin, mirrored if it is to be, with the prefix before every name, and
 * with its parts in the inclusion's group. Its dimensions stay in its own file. */
MtScene *mt_guest_prepare (const MtScene *guest, const MtInclusion *inclusion, GError **error);

/* One of its names, with the @prefix, that @host has already; or NULL. */
char *mt_guest_find_clash (const MtScene *guest, const char *prefix, const MtScene *host);

/* Gives the draft the other tools' XML of a prepared @guest, in place of what came with the
 * inclusion before. The links are to have their parts already. */
void mt_guest_hand_over_xml (const MtScene *guest, const MtInclusion *inclusion, MtScene *draft);
