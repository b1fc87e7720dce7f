/* Makes one link of several parts; edit/split.h takes it apart again. */
#pragma once

#include "model/scene.h"

/* Works as the edits of edit/part.h do, and moves nothing. Of @ids (MtPartId), the link keeps the
 * id, frame and joint of the one that hangs on another part, or else of the first. Each becomes an
 * MtMember. Joints among them go, and what hung on any of them hangs on the link. So do
 * those that are plain frames. With @is_last, a link that hangs on nothing gets a new id, and so
 * comes after all other parts. */
MtScene *mt_edit_merge (const MtScene *scene, const GArray *ids, const char *name, gboolean is_last,
                        GError **error);

/* Hands a draft's part's colour and mass down to its members, and gives every shape a member. A
 * part that has none becomes its own. */
void mt_part_resolve_members (MtPart *part);
